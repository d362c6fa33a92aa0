/**
 * Between Lua tables and the save format. The game thread only takes a snapshot. Walking and
 * encoding it can run anywhere, while the game plays on.
 */
@NullMarked
package dev.keepsake.internal.codec;

import org.jspecify.annotations.NullMarked;
