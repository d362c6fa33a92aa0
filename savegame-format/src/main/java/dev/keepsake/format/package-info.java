/**
 * The save file, without Lua: its header, checksums and limits, and a view of what it holds. The
 * schema is {@code savegame.proto}, at the root of this jar.
 */
@NullMarked
package dev.keepsake.format;

import org.jspecify.annotations.NullMarked;
