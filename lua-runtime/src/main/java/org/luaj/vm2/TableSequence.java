package org.luaj.vm2;

import java.util.Arrays;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** Writes to the sequence of a {@link LuaTable}: its keys from 1 to its length. */
@NullMarked
final class TableSequence {
  /** A sequence with more holes than this, and three for each item, moves into the fields. */
  private static final int TOLERATED_HOLES = 32;

  private TableSequence() {}

  static void putItem(LuaTable table, int key, LuaValue value) {
    if (table.isGuarded()) {
      table.prepareWrite(LuaValue.valueOf(key));
      trim(table);
    }
    boolean removing = value instanceof LuaNil;
    if (key <= 0 || key > table.length + 1) {
      TableFields.putField(table, LuaValue.valueOf(key), value);
    } else if (key <= table.length) {
      int opening = (removing ? 1 : 0) - (table.array[key - 1] == null ? 1 : 0);
      LuaValue stored = removing ? null : storedItem(table, value);
      boolean shortening = removing && key == table.length;
      if (opening != 0 && !shortening) {
        table.extras().holes += opening;
      }
      table.array[key - 1] = stored;
      if (shortening) {
        table.length--;
        trim(table);
      }
    } else if (!removing) {
      append(table, value);
    }
  }

  private static LuaValue storedItem(LuaTable table, LuaValue value) {
    return (table.flags & LuaTable.WEAK_VALUES) == 0
        ? table.noted(value)
        : WeakSlot.of(table.noted(value));
  }

  /** Drops the holes, and collected items, at the end of the sequence. */
  static void trim(LuaTable table) {
    while (table.length > 0 && table.opened(table.array[table.length - 1]) == LuaValue.NIL) {
      if (table.array[--table.length] == null) {
        table.extras().holes--;
      } else {
        table.array[table.length] = null;
      }
    }
  }

  private static void append(LuaTable table, LuaValue value) {
    boolean full = table.length == table.array.length;
    push(table, storedItem(table, value));
    if (full && (table.flags & LuaTable.WEAK_VALUES) != 0) {
      WeakEntries.sweepItems(table);
    }
    if (table.layout.hasIntegers) {
      absorbFields(table);
    }
    if (table.extras != null
        && table.extras.holes
            > Math.max(TOLERATED_HOLES, 3L * (table.length - table.extras.holes))) {
      spillSequence(table);
    }
  }

  private static void push(LuaTable table, @Nullable LuaValue stored) {
    if (table.length == table.array.length) {
      table.array = Arrays.copyOf(table.array, Math.max(4, table.length * 2));
    }
    table.array[table.length++] = stored;
  }

  /**
   * Moves the fields that now continue the sequence into it. Their keys are forgotten, as is a
   * removed field that the sequence has reached: a traversal must not go on from there.
   */
  private static void absorbFields(LuaTable table) {
    for (int at = table.layout.find(table.length); ; ) {
      if (at >= 0) {
        table.layout.keys[at] = null;
        if (table.values[at] != null) {
          table.values[at] = null;
          table.fields--;
        }
      }
      at = table.layout.find(table.length + 1);
      if (at < 0 || table.opened(table.values[at]) == LuaValue.NIL) {
        break;
      }
      push(table, table.values[at]);
    }
    if (TableFields.isMostlyRemoved(table)) {
      TableFields.repack(table);
    }
  }

  /**
   * Moves the items after the first hole into the fields. A queue that is emptied from the front
   * would otherwise grow without end.
   */
  private static void spillSequence(LuaTable table) {
    int head = 0;
    while (table.array[head] != null) {
      head++;
    }
    // The work is done on a copy, so that running out of memory loses nothing.
    LuaTable spilled = new LuaTable();
    spilled.layout = table.layout.forAnotherTable();
    spilled.values = table.values.clone();
    spilled.fields = table.fields;
    for (int i = head + 1; i < table.length; i++) {
      if (table.opened(table.array[i]) != LuaValue.NIL) {
        int at = TableFields.addKey(spilled, spilled.layout.find(i + 1), LuaValue.valueOf(i + 1));
        spilled.values[at] = table.array[i];
        spilled.fields++;
      }
    }
    table.array = Arrays.copyOf(table.array, head);
    table.length = head;
    table.layout = spilled.layout;
    table.values = spilled.values;
    table.fields = spilled.fields;
    table.extras().holes = 0;
  }

  /**
   * The common case of {@link #setList}: a whole list, with no nil. Returns false for any other.
   */
  static boolean setWholeList(LuaTable table, LuaValue[] registers, int from, int count) {
    if (table.length > 0
        || count > table.array.length
        || table.layout.hasIntegers
        || table.isGuarded()) {
      return false;
    }
    for (int i = 0; i < count; i++) {
      if (registers[from + i] == LuaValue.NIL) {
        return false;
      }
    }
    for (int i = 0; i < count; i++) {
      table.array[i] = table.noted(registers[from + i]);
    }
    table.length = count;
    return true;
  }

  /** Stores a constructor's items from key {@code first} on. Nils among them become holes. */
  static void setList(LuaTable table, int first, Varargs items) {
    if ((table.flags & LuaTable.READ_ONLY) == 0) {
      TableImage.reclaim(table);
    }
    int count = items.narg();
    while (count > 0 && items.arg(count).isnil() && first + count - 1 > table.length) {
      count--;
    }
    boolean plain =
        first > table.length && (table.flags & (LuaTable.READ_ONLY | LuaTable.WEAK)) == 0;
    for (int key = table.length + 1;
        plain && table.layout.hasIntegers && key <= first + items.narg();
        key++) {
      plain = table.layout.find(key) < 0;
    }
    if (!plain) {
      for (int i = 1; i <= items.narg(); i++) {
        putItem(table, first + i - 1, items.arg(i));
      }
    } else if (count > 0) {
      int end = first + count - 1;
      if (end > table.array.length) {
        table.array = Arrays.copyOf(table.array, Math.max(end, table.length * 2));
      }
      while (table.length < end) {
        LuaValue item =
            table.length + 1 < first ? LuaValue.NIL : items.arg(table.length + 2 - first);
        if (item.isnil()) {
          table.extras().holes++;
        }
        table.array[table.length++] = item.isnil() ? null : table.noted(item);
      }
    }
  }
}
