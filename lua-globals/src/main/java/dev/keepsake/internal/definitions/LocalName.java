package dev.keepsake.internal.definitions;

import org.luaj.vm2.LuaTable;
import org.luaj.vm2.Tables;

/** Stands in a save for a local that the scripts made, since a local is no value. */
public final class LocalName extends LuaTable {
  public final Definition definition;

  public LocalName(Definition definition) {
    this.definition = definition;
    Tables.tag(this);
    Tables.setReadOnly(this, key -> "attempt to change the name of a local");
  }
}
