/**
 * How values and paths are spelled for people. It is for Keepsake's own modules, and changes
 * between releases.
 */
@NullMarked
package dev.keepsake.format.text;

import org.jspecify.annotations.NullMarked;
