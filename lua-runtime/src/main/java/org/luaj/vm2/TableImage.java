package org.luaj.vm2;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * A table's contents at one moment. It shares the table's storage, which the table copies before
 * its next write, so any thread can read an image while the game plays on. The image of a weak
 * table is a strong copy.
 *
 * <p>Not part of LuaJ's API, nor of Keepsake's.
 */
@NullMarked
public final class TableImage {
  private static final AtomicInteger OPEN_SNAPSHOTS = new AtomicInteger();

  private final LuaTable table;
  private final @Nullable LuaValue[] array;
  private final int length;
  private final TableLayout layout;
  private final @Nullable LuaValue[] values;
  private final int fields;
  private final @Nullable LuaValue metatable;

  private TableImage(LuaTable table, LuaTable contents) {
    this.table = table;
    this.metatable = table.metatable;
    this.array = contents.array;
    this.length = contents.length;
    this.layout = contents.layout;
    this.values = contents.values;
    this.fields = contents.fields;
  }

  /** Makes the images of {@link #share} hold until the matching {@link #closeSnapshot}. */
  public static void openSnapshot() {
    OPEN_SNAPSHOTS.incrementAndGet();
  }

  /** With the last snapshot closed, tables write to their storage without copying it. */
  public static void closeSnapshot() {
    OPEN_SNAPSHOTS.decrementAndGet();
  }

  static boolean anySnapshotOpen() {
    return OPEN_SNAPSHOTS.get() > 0;
  }

  /** Returns an image that holds while a snapshot is open. */
  public static TableImage share(LuaTable table) {
    return take(table, LuaTable.SHARED);
  }

  /** Returns an image that holds for good. */
  public static TableImage pin(LuaTable table) {
    return take(table, LuaTable.PINNED);
  }

  private static TableImage take(LuaTable table, int flag) {
    if ((table.flags & LuaTable.WEAK) != 0) {
      return new TableImage(table, WeakEntries.strongCopy(table));
    }
    table.flags |= (byte) flag;
    return new TableImage(table, table);
  }

  /** Returns an image of the same table with only the entries that {@code keep} accepts. */
  public TableImage filter(BiPredicate<LuaValue, LuaValue> keep) {
    LuaTable kept = toTable();
    forEach(
        (key, value) -> {
          if (!keep.test(key, value)) {
            kept.rawset(key, LuaValue.NIL);
          }
        });
    return new TableImage(table, kept);
  }

  /** The live table. Only its own thread may look inside it. */
  public LuaTable table() {
    return table;
  }

  public @Nullable LuaValue metatable() {
    return metatable;
  }

  /** The length of the sequence. */
  public int length() {
    return length;
  }

  /** The item at a position of the sequence, from 0, or null for a hole. */
  public @Nullable LuaValue item(int position) {
    return array[position];
  }

  public TableLayout layout() {
    return layout;
  }

  /** How many fields there are. */
  public int fields() {
    return fields;
  }

  /** How many positions the fields take, with those of removed ones. */
  public int positions() {
    return layout.size;
  }

  /** The key at a position where {@link #value} is not null. */
  public LuaValue key(int position) {
    LuaValue key = layout.keys[position];
    return key == null ? LuaValue.NIL : key;
  }

  /** The field's value at a position, or null if it was removed. */
  public @Nullable LuaValue value(int position) {
    return values[position];
  }

  /** Brings the start of the storage into the processor's cache. The result means nothing. */
  public int fetchStorage() {
    return array.length + values.length;
  }

  /** Likewise for the items, keys and values between two positions. Only for the table's thread. */
  public int fetchEntries(int from, int to) {
    int fieldsEnd = Math.min(layout.size, to);
    return fetch(array, from, Math.min(length, to))
        + fetch(values, from, fieldsEnd)
        + (layout.isShared() ? 0 : fetch(layout.keys, from, fieldsEnd));
  }

  private static int fetch(@Nullable LuaValue[] values, int from, int to) {
    int sum = 0;
    for (int i = from; i < to; i++) {
      if (values[i] instanceof LuaTable inner) {
        sum += inner.flags;
      }
    }
    return sum;
  }

  /** Visits the entries in {@code pairs} order. */
  public void forEach(BiConsumer<LuaValue, LuaValue> visitor) {
    for (int i = 0; i < length; i++) {
      LuaValue item = array[i];
      if (item != null) {
        visitor.accept(LuaValue.valueOf(i + 1), item);
      }
    }
    for (int at = 0; at < layout.size; at++) {
      LuaValue value = values[at];
      if (value != null) {
        visitor.accept(key(at), value);
      }
    }
  }

  /** Whether the live table has this pinned image's entries and metatable, in any order. */
  public boolean isCurrent() {
    if (table.metatable != metatable) {
      return false;
    }
    if (isUntouched()) {
      return true;
    }
    LuaTable then = toTable();
    for (LuaValue key : then.keys()) {
      if (!Tables.same(table.rawget(key), then.rawget(key))) {
        return false;
      }
    }
    return table.keyCount() == then.keyCount();
  }

  private boolean isUntouched() {
    return table.array == array
        && table.values == values
        && table.layout == layout
        && table.length == length;
  }

  /** Gives the live table this pinned image's contents again. */
  public void restore() {
    if ((table.flags & LuaTable.READ_ONLY) == 0
        && !(isUntouched() && table.metatable == metatable)) {
      copyInto(table);
    }
  }

  /** Gives {@code target} this pinned image's entries, order and metatable. */
  public void copyInto(LuaTable target) {
    target.setmetatable(null);
    lend(target);
    target.setmetatable(metatable);
  }

  private LuaTable toTable() {
    LuaTable copy = new LuaTable();
    lend(copy);
    return copy;
  }

  private void lend(LuaTable target) {
    target.array = array;
    target.length = length;
    target.layout = layout;
    target.values = values;
    target.fields = fields;
    target.flags |= (byte) (LuaTable.PINNED | (table.flags & LuaTable.REFERENCES));
    int holes = 0;
    for (int i = 0; i < length; i++) {
      holes += array[i] == null ? 1 : 0;
    }
    if (holes != target.holes()) {
      target.extras().holes = holes;
    }
  }
}
