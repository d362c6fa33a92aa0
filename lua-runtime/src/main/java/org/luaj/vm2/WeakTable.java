package org.luaj.vm2;

import org.jspecify.annotations.NullMarked;

/** Makes weak tables from Java. */
@NullMarked
public class WeakTable implements Metatable {
  /** Exists because LuaJ's {@code LuaValue} links to it. */
  WeakTable(boolean unusedKeys, boolean unusedValues, LuaValue unusedMetatable) {}

  /** Returns an empty table whose metatable has the matching {@code __mode}. */
  public static LuaTable make(boolean weakKeys, boolean weakValues) {
    LuaTable table = new LuaTable();
    if (weakKeys || weakValues) {
      LuaTable metatable = new LuaTable();
      metatable.rawset(
          LuaValue.MODE, LuaValue.valueOf((weakKeys ? "k" : "") + (weakValues ? "v" : "")));
      table.setmetatable(metatable);
    }
    return table;
  }
}
