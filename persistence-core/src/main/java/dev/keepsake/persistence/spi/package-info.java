/**
 * The rules of lifetimes, and a game's use of its slots. It is for Keepsake's own modules, and
 * changes between releases.
 */
@NullMarked
package dev.keepsake.persistence.spi;

import org.jspecify.annotations.NullMarked;
