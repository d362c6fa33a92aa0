package org.luaj.vm2;

/** Exists because LuaJ's {@code LuaValue} links to the name. */
interface Metatable {}
