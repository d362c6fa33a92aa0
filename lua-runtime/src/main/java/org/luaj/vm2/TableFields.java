package org.luaj.vm2;

import java.util.Arrays;
import org.jspecify.annotations.NullMarked;

/** Writes to the fields of a {@link LuaTable}: its keys outside the sequence. */
@NullMarked
final class TableFields {
  private TableFields() {}

  static void putField(LuaTable table, LuaValue key, LuaValue value) {
    if (table.isGuarded()) {
      table.prepareWrite(key);
    }
    int at = table.layout.find(key);
    boolean present = at >= 0 && table.opened(table.values[at]) != LuaValue.NIL;
    if (value instanceof LuaNil) {
      if (present) {
        removeField(table, at, key);
      } else {
        checkKey(key);
      }
      return;
    }
    if (!present && (table.flags & LuaTable.WEAK) != 0) {
      checkKey(key);
    }
    LuaValue stored =
        (table.flags & LuaTable.WEAK) == 0
            ? table.noted(value)
            : WeakEntries.store(table, key, table.noted(value));
    if (!present) {
      at = addKey(table, at, key);
      table.fields++;
    }
    table.values[at] = stored;
    if (table.extras != null && table.extras.awaitingMode != null && key.raweq(LuaValue.MODE)) {
      WeakEntries.applyMode(table);
    }
  }

  /**
   * Adds a field if it is the one that the first table with this layout added next, as it is for
   * records that one function builds. Else returns false.
   */
  static boolean growAlike(LuaTable table, LuaValue key, LuaValue value) {
    TableLayout next = table.layout.usualSuccessor();
    int at = table.layout.size;
    if (next == null || next.keys[at] != key) {
      return false;
    }
    adopt(table, next);
    table.values[at] = table.noted(value);
    table.fields++;
    return true;
  }

  /** Goes on to a shared layout with one more key. */
  private static void adopt(LuaTable table, TableLayout next) {
    if (next.size > table.values.length) {
      table.values =
          table.values.length == 0
              ? new LuaValue[4]
              : Arrays.copyOf(table.values, Math.max(4, next.size + next.size / 2));
    }
    table.layout = next;
  }

  private static void removeField(LuaTable table, int at, LuaValue key) {
    table.values[at] = null;
    table.fields--;
    if (table.useWeakKeys()) {
      WeakEntries.release(table, key);
    } else if (Tables.isReference(key)) {
      table.layout.keys[at] = WeakSlot.of(key);
    }
  }

  private static void checkKey(LuaValue key) {
    if (key instanceof LuaNil) {
      throw new LuaError("table index is nil");
    } else if (key instanceof LuaDouble number && Double.isNaN(number.todouble())) {
      throw new LuaError("table index is NaN");
    }
  }

  /** Puts the key last and returns its position. {@code former} is where it was removed, or -1. */
  static int addKey(LuaTable table, int former, LuaValue key) {
    if (former < 0 && key instanceof LuaString name && table.layout.isShared()) {
      TableLayout next = table.layout.successor(name);
      if (next != null) {
        adopt(table, next);
        return next.size - 1;
      }
    }
    checkKey(key);
    if (former >= 0 && table.values[former] != null) {
      table.values[former] = null;
      table.fields--;
    }
    if (former >= 0 && former == table.layout.size - 1 && table.layout.isShared()) {
      return former;
    }
    if (table.layout.isShared()
        || table.layout.size == table.layout.keys.length
        || isMostlyRemoved(table)) {
      repack(table);
    } else if (former >= 0) {
      table.layout.keys[former] = null;
    }
    table.layout.append(
        table.useWeakKeys() ? WeakSlot.of(table.noted(key)) : table.noted(key),
        TableLayout.hash(key));
    return table.layout.size - 1;
  }

  static boolean isMostlyRemoved(LuaTable table) {
    return table.layout.size > 32 && table.fields < table.layout.size / 4;
  }

  /** Gives the table its own layout, with no removed fields and with room for more. */
  static void repack(LuaTable table) {
    if ((table.flags & LuaTable.WEAK) != 0) {
      WeakEntries.sweepFields(table);
    }
    TableLayout packed = TableLayout.owned(Math.max(4, table.fields * 2));
    LuaValue[] kept = new LuaValue[packed.keys.length];
    for (int at = 0; at < table.layout.size; at++) {
      LuaValue value = table.values[at];
      if (value != null) {
        kept[packed.size] = value;
        packed.append(table.layout.keys[at], table.layout.hashAt(at));
      }
    }
    table.layout = packed;
    table.values = kept;
  }
}
