package dev.keepsake.internal.lua;

import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** A table whose entries Java supplies, however a script reads or walks it. */
public abstract class ProxyTable extends LuaTable {
  /** The entries as they are now. */
  protected abstract LuaTable contents();

  /** Hears that a script has read the value under a key. */
  protected void read(LuaValue key) {}

  @Override
  public LuaValue rawget(LuaValue key) {
    LuaValue value = contents().rawget(key);
    if (!value.isnil()) {
      read(key);
    }
    return value;
  }

  @Override
  public Varargs next(LuaValue key) {
    Varargs entry = contents().next(key);
    if (!entry.isnil(1)) {
      read(entry.arg1());
    }
    return entry;
  }
}
