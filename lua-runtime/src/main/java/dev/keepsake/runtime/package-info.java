/**
 * A Lua 5.2 virtual machine on LuaJ's API, with the tables that saving needs. {@link
 * dev.keepsake.runtime.Vm} is the way in. A game that embeds Keepsake needs nothing here: it works
 * with LuaJ's own classes, such as {@code LuaValue}.
 */
@NullMarked
package dev.keepsake.runtime;

import org.jspecify.annotations.NullMarked;
