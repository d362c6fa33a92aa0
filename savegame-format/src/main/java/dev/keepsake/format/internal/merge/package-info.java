/** Merges two descendants of one save, without Lua. */
@NullMarked
package dev.keepsake.format.internal.merge;

import org.jspecify.annotations.NullMarked;
