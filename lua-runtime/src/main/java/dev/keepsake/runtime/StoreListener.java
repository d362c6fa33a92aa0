package dev.keepsake.runtime;

import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** Hears Lua code put tables, functions, userdata and coroutines into tables. */
public interface StoreListener {
  /**
   * Called after the store.
   *
   * @param localName the local variable or upvalue that the value was read from directly, if any
   */
  void stored(LuaTable table, LuaValue key, LuaValue value, @Nullable String localName);
}
