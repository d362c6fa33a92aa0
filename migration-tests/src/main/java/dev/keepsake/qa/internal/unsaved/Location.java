package dev.keepsake.qa.internal.unsaved;

import java.util.Objects;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.UpValue;

/**
 * Somewhere that a value is kept.
 *
 * @param holder a table, or an {@link UpValue} for a local that functions keep
 * @param key nil for a local
 */
record Location(Object holder, LuaValue key) {
  /** Stands for the key of a table's metatable. */
  static final LuaValue METATABLE = new LuaTable();

  static Location of(UpValue local) {
    return new Location(local, LuaValue.NIL);
  }

  LuaValue get() {
    if (holder instanceof LuaTable table) {
      return key == METATABLE
          ? Objects.requireNonNullElse(table.getmetatable(), LuaValue.NIL)
          : table.rawget(key);
    }
    return ((UpValue) holder).getValue();
  }
}
