/**
 * Reads and writes a save's bytes, for any kind of value. It is for Keepsake's own modules, and
 * changes between releases.
 */
@NullMarked
package dev.keepsake.format.spi;

import org.jspecify.annotations.NullMarked;
