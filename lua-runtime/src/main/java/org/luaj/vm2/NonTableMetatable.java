package org.luaj.vm2;

/** Exists because LuaJ's {@code LuaValue} links to the name. */
final class NonTableMetatable implements Metatable {
  NonTableMetatable(LuaValue unused) {}
}
