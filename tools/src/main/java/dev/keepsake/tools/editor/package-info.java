/** {@code keepsake stubs}: the types of a game's Lua, for lua-language-server. */
@NullMarked
package dev.keepsake.tools.editor;

import org.jspecify.annotations.NullMarked;
