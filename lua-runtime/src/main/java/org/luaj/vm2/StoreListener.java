package org.luaj.vm2;

import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** Hears Lua code put tables, functions, userdata and coroutines into tables. */
@NullMarked
public interface StoreListener {
  /**
   * Called after the store.
   *
   * @param localName the local variable or upvalue that the value was read from directly, if any
   */
  void stored(LuaTable table, LuaValue key, LuaValue value, @Nullable String localName);
}
