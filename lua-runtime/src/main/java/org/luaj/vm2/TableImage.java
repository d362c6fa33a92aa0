package org.luaj.vm2;

import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * A table's contents at one moment. A pinned one shares the table's storage, which the table copies
 * before its next write. The image of a weak table is a strong copy.
 *
 * <p>Not part of LuaJ's API, nor of Keepsake's.
 */
@NullMarked
public final class TableImage {
  /** From this many items or fields on, a table is too large to be copied without need. */
  private static final int LARGE = 1 << 12;

  private final LuaTable table;
  private final @Nullable LuaValue metatable;
  private final @Nullable LuaValue[] array;
  private final int length;
  private final TableLayout layout;
  private final @Nullable LuaValue[] values;
  private final int fields;
  private final byte flags;

  private TableImage(
      LuaTable table,
      @Nullable LuaValue metatable,
      @Nullable LuaValue[] array,
      int length,
      TableLayout layout,
      @Nullable LuaValue[] values,
      int fields,
      byte flags) {
    this.table = table;
    this.metatable = metatable;
    this.array = array;
    this.length = length;
    this.layout = layout;
    this.values = values;
    this.fields = fields;
    this.flags = flags;
  }

  /** A view of the live storage, weak slots included. The table's next write can change it. */
  TableImage(LuaTable table) {
    this(table, table.metatable, table, table.flags);
  }

  private TableImage(LuaTable table, @Nullable LuaValue metatable, LuaTable from, byte flags) {
    this(table, metatable, from.array, from.length, from.layout, from.values, from.fields, flags);
  }

  /** Returns an image that holds for good. */
  public static TableImage pin(LuaTable table) {
    if ((table.flags & LuaTable.WEAK) == 0) {
      table.flags |= LuaTable.PINNED;
    }
    return new TableImage(table).strong();
  }

  /**
   * Returns a lasting image of some entries, as if they had that metatable.
   *
   * @param entries a table that no script holds
   * @param weakLike an image whose weak keys or values this one is to have too
   */
  public static TableImage of(
      LuaTable entries, @Nullable LuaValue metatable, @Nullable TableImage weakLike) {
    entries.flags |= LuaTable.PINNED;
    int weak = weakLike == null ? 0 : weakLike.flags & LuaTable.WEAK;
    return new TableImage(entries, metatable, entries, (byte) (entries.flags | weak));
  }

  /**
   * The write barrier. It tells the table's owner, leaves a copy in the open moments, and gives the
   * table new storage if an image shares the old.
   */
  static void reclaim(LuaTable table) {
    if ((table.flags & LuaTable.WATCHED) != 0) {
      Tables.Owner owner = Tables.ownerOf(table);
      if (owner != null) {
        owner.written();
      }
      table.flags &= ~LuaTable.WATCHED;
    }
    Moment.beforeWrite(table, null);
    if ((table.flags & LuaTable.PINNED) != 0) {
      table.array = copyOf(table.array);
      table.values = copyOf(table.values);
      table.layout = table.layout.forAnotherTable();
    }
    table.flags &= ~LuaTable.PINNED;
  }

  private static @Nullable LuaValue[] copyOf(@Nullable LuaValue[] storage) {
    return storage.length == 0 ? storage : storage.clone();
  }

  /** Returns the image that a table leaves in a moment. The table must then be reclaimed. */
  static TableImage leftBy(LuaTable table) {
    TableImage live = new TableImage(table);
    return live.isLarge() ? pin(table) : live.lasting();
  }

  boolean isLarge() {
    return array.length >= LARGE || values.length >= LARGE;
  }

  /** Returns an image of the same entries that no write to the table can change. */
  TableImage lasting() {
    if ((flags & (LuaTable.PINNED | LuaTable.WEAK)) != 0) {
      return strong();
    }
    return new TableImage(
        table,
        metatable,
        copyOf(array),
        length,
        layout.forAnotherTable(),
        copyOf(values),
        fields,
        (byte) (flags | LuaTable.PINNED));
  }

  /** Returns this image, or for a weak table, a copy of the entries that are still there. */
  TableImage strong() {
    return isWeak() ? new TableImage(table, metatable, WeakEntries.strongCopy(this), flags) : this;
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
    return new TableImage(table, metatable, kept, flags);
  }

  /** The same entries, as if the table were not weak. */
  public TableImage asStrong() {
    return new TableImage(
        table, metatable, array, length, layout, values, fields, (byte) (flags & ~LuaTable.WEAK));
  }

  /** The live table. Only its own thread may look inside it. */
  public LuaTable table() {
    return table;
  }

  public @Nullable LuaValue metatable() {
    return metatable;
  }

  public boolean isWeak() {
    return (flags & LuaTable.WEAK) != 0;
  }

  public boolean hasWeakKeys() {
    return (flags & LuaTable.WEAK_KEYS) != 0;
  }

  public boolean hasWeakValues() {
    return (flags & LuaTable.WEAK_VALUES) != 0;
  }

  /** False only if no key or value is a reference. The metatable does not count. */
  public boolean mayHoldReferences() {
    return (flags & LuaTable.REFERENCES) != 0;
  }

  /** The storage of {@link #item}, to read in bulk. */
  public @Nullable LuaValue[] items() {
    return array;
  }

  /** The storage of {@link #value}, to read in bulk. */
  public @Nullable LuaValue[] values() {
    return values;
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

  /** The keys of the fields, in order. */
  public LuaValue[] liveKeys() {
    LuaValue[] keys = new LuaValue[fields];
    for (int at = 0, next = 0; at < layout.size; at++) {
      if (values[at] != null) {
        keys[next++] = key(at);
      }
    }
    return keys;
  }

  /** The position of a field, or -1. */
  public int position(LuaValue key) {
    int at = layout.find(key);
    return at < 0 || values[at] == null ? -1 : at;
  }

  LuaValue keyToGoOnFrom(LuaValue key) {
    if (key.isnil()
        || !get(key).isnil()
        || (key instanceof LuaInteger item && item.v > 0 && item.v <= length)) {
      return key;
    }
    int removed = layout.find(key);
    for (int at = removed - 1; at >= 0; at--) {
      LuaValue earlier = values[at] == null ? null : WeakSlot.open(layout.keys[at]);
      if (earlier != null && WeakSlot.open(values[at]) != null) {
        return earlier;
      }
    }
    return removed < 0 && !(key instanceof LuaInteger)
        ? key
        : length == 0 ? LuaValue.NIL : LuaValue.valueOf(length);
  }

  /** Whether a script may hold a key that was removed, to give it to {@code next}. */
  public boolean mayGoOnFromRemovedKey() {
    return (flags & LuaTable.STEPPED) != 0 && fields < layout.size && !isWeak();
  }

  /** Returns this image with the wanted removed keys back in their places, each with a marker. */
  public TableImage withRemovedKeys(Predicate<LuaValue> wanted, LuaValue marker) {
    TableLayout keys = TableLayout.owned(layout.size);
    LuaValue[] kept = new LuaValue[keys.keys.length];
    for (int at = 0; at < layout.size; at++) {
      LuaValue key = WeakSlot.open(layout.keys[at]);
      boolean inSequence = key instanceof LuaInteger item && item.v > 0 && item.v <= length + 1;
      if (key != null
          && (values[at] != null
              || (!inSequence && position(key) < 0 && keys.find(key) < 0 && wanted.test(key)))) {
        kept[keys.size] = Objects.requireNonNullElse(values[at], marker);
        keys.append(key, TableLayout.hash(key));
      }
    }
    return new TableImage(
        table,
        metatable,
        array,
        length,
        keys,
        kept,
        keys.size,
        (byte) (flags | LuaTable.REFERENCES));
  }

  /** The value under a key, or nil. */
  public LuaValue get(LuaValue key) {
    LuaValue stored;
    if (key instanceof LuaInteger item && item.v > 0 && item.v <= length) {
      stored = array[item.v - 1];
    } else {
      int at = layout.find(key);
      stored = at < 0 ? null : values[at];
    }
    return Objects.requireNonNullElse(WeakSlot.open(stored), LuaValue.NIL);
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

  /**
   * Whether the table has, at that moment, this pinned image's metatable and entries in any order.
   */
  public boolean isCurrentAt(Moment moment) {
    TableImage other = moment.look(table);
    return other.metatable == metatable
        && (sharesStorage(other) || (isWithin(other) && other.isWithin(this)));
  }

  private boolean isWithin(TableImage other) {
    for (int i = 0; i < length; i++) {
      LuaValue item = array[i];
      if (item != null && !Tables.same(item, other.get(LuaValue.valueOf(i + 1)))) {
        return false;
      }
    }
    for (int at = 0; at < layout.size; at++) {
      LuaValue value = values[at];
      if (value != null && !Tables.same(value, other.get(key(at)))) {
        return false;
      }
    }
    return true;
  }

  /** Whether the two images are surely of the same entries. */
  public boolean sharesStorage(TableImage other) {
    return other.array == array
        && other.values == values
        && other.layout == layout
        && other.length == length;
  }

  /**
   * Gives the live table this pinned image's contents again. For a strong table that allocates
   * nothing, so it can undo a step that has filled the heap.
   */
  public void restore() {
    boolean current =
        table.array == array
            && table.values == values
            && table.layout == layout
            && table.length == length
            && table.metatable == metatable;
    if (current || (table.flags & LuaTable.READ_ONLY) != 0) {
      return;
    } else if (((flags | table.flags) & LuaTable.WEAK) != 0) {
      copyInto(table);
    } else {
      lend(table);
      table.metatable = metatable;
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
    Moment.beforeWrite(target, null);
    target.array = array;
    target.length = length;
    target.layout = layout;
    target.values = values;
    target.fields = fields;
    target.flags |= (byte) (LuaTable.PINNED | (flags & LuaTable.REFERENCES));
    int holes = 0;
    for (int i = 0; i < length; i++) {
      holes += array[i] == null ? 1 : 0;
    }
    if (holes != target.holes()) {
      target.extras().holes = holes;
    }
  }
}
