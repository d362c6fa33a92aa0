package org.luaj.vm2;

import static org.luaj.vm2.LuaTable.WEAK;
import static org.luaj.vm2.LuaTable.WEAK_KEYS;
import static org.luaj.vm2.LuaTable.WEAK_VALUES;

import java.util.Collections;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * How a weak table stores its entries.
 *
 * <p>The JVM has no ephemerons. So that a value which points back at its weak key does not keep the
 * entry alive, a key that is a table holds the value, and the weak table holds neither.
 */
@NullMarked
final class WeakEntries {
  private WeakEntries() {}

  /** The weak flags that a metatable asks for. */
  static int modeOf(@Nullable LuaValue metatable) {
    if (metatable instanceof LuaTable table
        && table.rawget(LuaValue.MODE) instanceof LuaString mode) {
      return (mode.indexOf((byte) 'k', 0) >= 0 ? WEAK_KEYS : 0)
          | (mode.indexOf((byte) 'v', 0) >= 0 ? WEAK_VALUES : 0);
    }
    return 0;
  }

  /** Notes a table whose metatable is so new that {@code __mode} may be yet to come. */
  static void awaitMode(LuaTable table, LuaTable metatable) {
    TableExtras extras = metatable.extras();
    if (extras.awaitingMode == null) {
      extras.awaitingMode = Collections.newSetFromMap(new WeakHashMap<>(2));
    }
    extras.awaitingMode.add(table);
  }

  /** Makes the tables that waited for this metatable's {@code __mode} weak. */
  static void applyMode(LuaTable metatable) {
    Set<LuaTable> waiting = Objects.requireNonNull(metatable.extras().awaitingMode);
    metatable.extras().awaitingMode = null;
    for (LuaTable table : waiting) {
      if (table.metatable == metatable && (table.flags & LuaTable.READ_ONLY) == 0) {
        table.setmetatable(metatable);
      }
    }
  }

  /** Returns what {@code table} must store for {@code value} under {@code key}. */
  static LuaValue store(LuaTable table, LuaValue key, LuaValue value) {
    if ((table.flags & WEAK_VALUES) != 0) {
      return WeakSlot.of(value);
    }
    if (!(key instanceof LuaTable anchor) || !Tables.isReference(value)) {
      release(table, key);
      return value;
    }
    TableExtras extras = anchor.extras();
    if (extras.anchored == null) {
      extras.anchored = new WeakHashMap<>(2);
    }
    extras.anchored.put(table, value);
    return WeakSlot.of(value);
  }

  /** Lets go of the value that {@code key} holds for {@code table}. */
  static void release(LuaTable table, @Nullable LuaValue key) {
    if (key instanceof LuaTable anchor && anchor.extras != null && anchor.extras.anchored != null) {
      anchor.extras.anchored.remove(table);
    }
  }

  /** Returns a strong table, with no metatable, of the entries that are still there. */
  static LuaTable strongCopy(TableImage image) {
    LuaTable copy = new LuaTable();
    LuaValue[] items = new LuaValue[image.length()];
    for (int i = 0; i < items.length; i++) {
      items[i] = Objects.requireNonNullElse(WeakSlot.open(image.item(i)), LuaValue.NIL);
    }
    TableSequence.setList(copy, 1, LuaValue.varargsOf(items));
    for (int at = 0; at < image.positions(); at++) {
      LuaValue key = WeakSlot.open(image.layout().keys[at]);
      LuaValue value = WeakSlot.open(image.value(at));
      if (key != null && value != null) {
        copy.rawset(key, value);
      }
    }
    return copy;
  }

  /** Stores the table's entries anew under another mode. Positions stay, for any traversal. */
  static void changeMode(LuaTable table, int mode) {
    table.flags = (byte) ((table.flags & ~WEAK) | mode);
    for (int i = 0; i < table.length; i++) {
      LuaValue item = WeakSlot.open(table.array[i]);
      if (item != null) {
        table.array[i] = (mode & WEAK_VALUES) != 0 ? WeakSlot.of(item) : item;
      } else if (table.array[i] != null) {
        table.array[i] = null;
        table.extras().holes++;
      }
    }
    TableSequence.trim(table);
    for (int at = 0; at < table.layout.size; at++) {
      LuaValue key = WeakSlot.open(table.layout.keys[at]);
      LuaValue value = WeakSlot.open(table.values[at]);
      release(table, key);
      if (key != null && value != null) {
        if (Tables.isReference(key)) {
          table.layout.keys[at] = (mode & WEAK_KEYS) != 0 ? WeakSlot.of(key) : key;
        }
        table.values[at] = mode == 0 ? value : store(table, key, value);
      } else if (table.values[at] != null) {
        table.values[at] = null;
        table.fields--;
      }
    }
  }

  /** Turns collected items into holes, so that their room is used again. */
  static void sweepItems(LuaTable table) {
    for (int i = 0; i < table.length; i++) {
      if (table.array[i] != null && WeakSlot.open(table.array[i]) == null) {
        table.array[i] = null;
        table.extras().holes++;
      }
    }
  }

  /** Turns collected fields into removed ones, so that their room is used again. */
  static void sweepFields(LuaTable table) {
    for (int at = 0; at < table.layout.size; at++) {
      if (table.values[at] != null
          && (WeakSlot.open(table.layout.keys[at]) == null
              || WeakSlot.open(table.values[at]) == null)) {
        table.values[at] = null;
        table.fields--;
      }
    }
  }
}
