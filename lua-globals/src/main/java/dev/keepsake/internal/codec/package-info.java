/**
 * Between Lua tables and the save format. The game thread only takes a snapshot; encoding reads
 * nothing but that snapshot, and can run anywhere.
 */
@NullMarked
package dev.keepsake.internal.codec;

import org.jspecify.annotations.NullMarked;
