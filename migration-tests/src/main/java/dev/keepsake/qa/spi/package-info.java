/**
 * What the command needs of the kit beyond its API. It is for Keepsake's own modules, and changes
 * between releases.
 */
@NullMarked
package dev.keepsake.qa.spi;

import org.jspecify.annotations.NullMarked;
