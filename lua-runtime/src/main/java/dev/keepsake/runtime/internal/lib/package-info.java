/**
 * Lua 5.2's standard library, wherever LuaJ's differs from it. Each class replaces the functions of
 * one table.
 */
@NullMarked
package dev.keepsake.runtime.internal.lib;

import org.jspecify.annotations.NullMarked;
