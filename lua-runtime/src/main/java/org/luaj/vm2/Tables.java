package org.luaj.vm2;

import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * What saving and loading need from a table beyond Lua's own operations. Nothing here calls a
 * metamethod.
 *
 * <p>Not part of LuaJ's API, nor of Keepsake's.
 */
@NullMarked
public final class Tables {
  private Tables() {}

  /** Hears of keys that a table lacks. Raw access and integer keys are not heard. */
  public interface Watcher {
    /** Called when {@code key} reads as nil, or, with {@code creating}, before it is added. */
    void missed(LuaValue key, boolean creating);

    /**
     * Called before Lua code replaces a value: at least the first time that each instruction does.
     */
    default void replacing(LuaValue key) {}
  }

  /** What a save knows a table, a function or a local by, such as its definition. */
  public interface Owner {
    /** Called before the first write. */
    void written();
  }

  /** Gives a table or a Lua function its owner, which hears of the table's next write. */
  public static void watchNextWrite(LuaValue value, @Nullable Owner owner) {
    if (value instanceof LuaClosure closure) {
      closure.owner = owner;
    } else if (value instanceof LuaTable table) {
      table.extras().owner = owner;
      table.flags |= LuaTable.WATCHED;
    }
  }

  public static @Nullable Owner ownerOf(LuaValue value) {
    if (value instanceof LuaTable table) {
      TableExtras extras = table.extras;
      return extras == null ? null : extras.owner;
    }
    return value instanceof LuaClosure closure ? closure.owner : null;
  }

  /** Notes that a script may keep one of the table's keys, to give it to {@code next}. */
  public static void noteStepped(LuaTable table) {
    table.flags |= (byte) LuaTable.STEPPED;
  }

  /**
   * Returns a maker of empty, strong, {@link #unshared} tables with that metatable. Its argument is
   * the number of fields to make room for. Tables that get the same keys share a layout.
   */
  public static IntFunction<LuaTable> family(LuaValue metatable) {
    TableLayout root = TableLayout.root();
    return fields -> {
      LuaTable table = new LuaTable(root, 0, fields);
      table.metatable = metatable;
      return unshared(table);
    };
  }

  /** Adds a field to an {@link #unshared} table that lacks it, unless the value is nil. */
  public static void append(LuaTable table, LuaValue key, LuaValue value) {
    if (!value.isnil() && !TableFields.growAlike(table, key, value)) {
      table.rawset(key, value);
    }
  }

  /** Marks a table that a save has made for itself, and so need not copy. Returns it. */
  public static LuaTable unshared(LuaTable table) {
    table.use = LuaTable.UNSHARED;
    return table;
  }

  /** Whether the value has identity: a table, function, userdata or coroutine. */
  public static boolean isReference(LuaValue value) {
    return !(value instanceof LuaNumber
        || value instanceof LuaString
        || value instanceof LuaBoolean
        || value instanceof LuaNil);
  }

  /** What makes a reference the one it is: for userdata, the Java object and not its wrapper. */
  public static Object identity(LuaValue value) {
    return value instanceof LuaUserdata userdata ? userdata.m_instance : value;
  }

  /** Raw equality, except that NaN is the same as NaN and that {@code equals} plays no part. */
  public static boolean same(LuaValue a, LuaValue b) {
    if (a instanceof LuaNumber) {
      return b instanceof LuaNumber && Double.compare(a.todouble(), b.todouble()) == 0;
    }
    return a instanceof LuaString ? a.raweq(b) : identity(a) == identity(b);
  }

  /** Visits the entries in {@code pairs} order. The visitor may change values but add no key. */
  public static void forEach(LuaTable table, BiConsumer<LuaValue, LuaValue> visitor) {
    for (int at = table.seek(0); at >= 0; at = table.seek(at + 1)) {
      LuaValue key = table.keyAt(at);
      LuaValue value = table.valueAt(at);
      if (key != LuaValue.NIL && value != LuaValue.NIL) {
        visitor.accept(key, value);
      }
    }
  }

  /** False only if no key or value is a reference. The metatable does not count. */
  public static boolean mayHoldReferences(LuaTable table) {
    return (table.flags & LuaTable.REFERENCES) != 0;
  }

  public static boolean isWeak(LuaTable table) {
    return (table.flags & LuaTable.WEAK) != 0;
  }

  /** A number below 2^48 that one walk at a time may keep in the table. It starts at 0. */
  public static long mark(LuaTable table) {
    return (long) table.markHigh << 32 | Integer.toUnsignedLong(table.markLow);
  }

  public static void setMark(LuaTable table, long mark) {
    table.markLow = (int) mark;
    table.markHigh = (char) (mark >>> 32);
  }

  /** Flags a table that a save must look up, which spares it the lookup of all others. */
  public static void tag(LuaTable table) {
    table.flags |= LuaTable.TAGGED;
  }

  public static boolean isTagged(LuaTable table) {
    return (table.flags & LuaTable.TAGGED) != 0;
  }

  public static void watch(LuaTable table, @Nullable Watcher watcher) {
    table.extras().watcher = watcher;
  }

  /**
   * Makes Lua code read from {@code outer} what a table lacks, and write there too if {@code
   * shared} has the key. It is quicker than a metatable, and no script can see or undo it.
   */
  public static void nest(LuaTable table, LuaTable outer, LuaTable shared) {
    table.extras().outer = outer;
    table.extras().sharedKeys = shared;
  }

  /** Makes every write, raw ones too, raise the message for its key. Null allows writes again. */
  public static void setReadOnly(LuaTable table, @Nullable Function<LuaValue, String> refusal) {
    table.extras().refusal = refusal;
    int others = table.flags & ~LuaTable.READ_ONLY;
    table.flags = (byte) (refusal == null ? others : others | LuaTable.READ_ONLY);
  }

  /**
   * Hands a new, empty table its storage. The table stays strong, whatever its metatable says,
   * until {@link LuaTable#setmetatable} is called.
   *
   * @param items the sequence, with null for a hole but not at its end
   * @param values one for each key of {@code layout}, none of which may continue the sequence
   */
  public static void fill(
      LuaTable table,
      @Nullable LuaValue metatable,
      @Nullable LuaValue[] items,
      int holes,
      TableLayout layout,
      @Nullable LuaValue[] values,
      boolean references) {
    table.metatable = metatable;
    if (items.length > 0) {
      table.array = items;
      table.length = items.length;
    }
    if (values.length > 0) {
      table.layout = layout;
      table.values = values;
      table.fields = values.length;
    }
    if (references) {
      table.flags |= LuaTable.REFERENCES;
    }
    if (holes > 0) {
      table.extras().holes = holes;
    }
  }
}
