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
   * @param spelled whether the key is a number literal in the source
   */
  void stored(
      LuaTable table, LuaValue key, LuaValue value, @Nullable String localName, boolean spelled);

  /**
   * Called once a table's {@code id} has been set to a number.
   *
   * @param spelled whether the number is a literal in the source
   */
  default void numbered(LuaTable table, boolean spelled) {}

  /** Called when a constructor has made a table, or {@code function} a function. */
  default void made(LuaValue value) {}
}
