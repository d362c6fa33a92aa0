/**
 * A Lua 5.2 virtual machine on LuaJ's API, with the tables that saving needs. {@link
 * dev.keepsake.runtime.Vm} is the way in.
 */
@NullMarked
package dev.keepsake.runtime;

import org.jspecify.annotations.NullMarked;
