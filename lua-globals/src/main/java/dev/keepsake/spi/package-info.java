/**
 * What the QA kit and the tools may see of a game. It is for Keepsake's own modules, and changes
 * between releases.
 */
@NullMarked
package dev.keepsake.spi;

import org.jspecify.annotations.NullMarked;
