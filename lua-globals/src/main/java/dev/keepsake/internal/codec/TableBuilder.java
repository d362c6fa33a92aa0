package dev.keepsake.internal.codec;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.internal.GraphBuilder;
import dev.keepsake.format.internal.Parallel;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaDouble;
import org.luaj.vm2.LuaInteger;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.TableLayout;
import org.luaj.vm2.Tables;

/** Makes Lua tables of a save's body. They are all strong until {@link #applyWeakModes}. */
final class TableBuilder implements GraphBuilder<LuaValue, TableBuilder.Shape> {
  /**
   * The keys of a table.
   *
   * @param layout null if two of the keys are now one value, as when two names lead to one function
   */
  record Shape(LuaValue[] keys, @Nullable TableLayout layout) {}

  private static final int RECENT_NUMBERS = 1 << 13;

  private static final int CHUNK_BITS = 13;
  private static final int CHUNK = 1 << CHUNK_BITS;

  /**
   * The tables, in chunks. G1 would take one huge array for old, and it would then keep the whole
   * game alive through young collections, long after that had ended.
   */
  private final LuaTable[][] tables;

  private final boolean[] hasMetatable;
  private final LuaValue[] objects;

  /**
   * The numbers of a map's rows recur, and can share an object. Threads race to fill this, which is
   * harmless, since the objects are immutable and each use checks the value.
   */
  private final @Nullable LuaDouble[] recent = new LuaDouble[RECENT_NUMBERS];

  TableBuilder(int tableCount, LuaValue[] objects) {
    this.objects = objects;
    hasMetatable = new boolean[tableCount];
    LuaTable[][] chunks = new LuaTable[(tableCount - 1) / CHUNK + 1][];
    Parallel.forEach(
        chunks.length, i -> chunks[i] = emptyTables(Math.min(CHUNK, tableCount - i * CHUNK)));
    tables = chunks;
  }

  private static LuaTable[] emptyTables(int count) {
    LuaTable[] empty = new LuaTable[count];
    for (int i = 0; i < count; i++) {
      empty[i] = new LuaTable();
    }
    return empty;
  }

  @Override
  public LuaValue bool(boolean value) {
    return value ? LuaValue.TRUE : LuaValue.FALSE;
  }

  @Override
  public LuaValue integer(int value) {
    return LuaInteger.valueOf(value);
  }

  @Override
  public LuaValue number(double value) {
    return LuaDouble.valueOf(value);
  }

  @Override
  public LuaValue string(byte[] bytes, int offset, int length) {
    return LuaString.valueUsing(bytes, offset, length);
  }

  @Override
  public LuaTable table(int number) {
    return tables[number >>> CHUNK_BITS][number & (CHUNK - 1)];
  }

  @Override
  public LuaValue object(int position) {
    return objects[position];
  }

  @Override
  public LuaValue[] array(int length) {
    return new LuaValue[length];
  }

  @Override
  public void numbers(LuaValue[] items, int from, int[] scaled, int count, double unit) {
    for (int i = 0; i < count; i++) {
      double number = scaled[i] * unit;
      int cell = scaled[i] & (RECENT_NUMBERS - 1);
      LuaDouble known = recent[cell];
      items[from + i] =
          known != null && known.todouble() == number ? known : remember(number, cell);
    }
  }

  private LuaValue remember(double number, int cell) {
    LuaValue value = LuaDouble.valueOf(number);
    if (value instanceof LuaDouble fraction) {
      recent[cell] = fraction;
    }
    return value;
  }

  /** With the array's type known, the JIT drops the check that the default makes on each store. */
  @Override
  public void repeat(LuaValue[] items, int from, int count) {
    LuaValue item = items[from - 1];
    for (int i = 0; i < count; i++) {
      items[from + i] = item;
    }
  }

  @Override
  public Shape shape(LuaValue[] keys) {
    TableLayout layout = TableLayout.of(keys);
    if (layout == null) {
      LuaValue[] plain =
          Arrays.stream(keys).filter(key -> !Tables.isReference(key)).toArray(LuaValue[]::new);
      if (TableLayout.of(plain) == null) {
        throw SaveException.damaged("a table has a key twice");
      }
    }
    return new Shape(keys, layout);
  }

  @Override
  public void fill(
      int number,
      @Nullable LuaValue metatable,
      LuaValue[] items,
      int holes,
      Shape shape,
      LuaValue[] values,
      boolean references) {
    LuaTable table = table(number);
    hasMetatable[number] = metatable != null;
    if (shape.layout != null) {
      Tables.fill(table, metatable, items, holes, shape.layout, values, references);
      return;
    }
    LuaValue[] none = {};
    fill(number, metatable, items, holes, shape(none), none, references);
    for (int i = 0; i < values.length; i++) {
      table.rawset(shape.keys[i], values[i]);
    }
  }

  /** A metatable may be filled after the tables that use it, so this waits for the end. */
  void applyWeakModes() {
    LuaValue strong = null;
    for (int number = 0; number < hasMetatable.length; number++) {
      LuaValue metatable = hasMetatable[number] ? table(number).getmetatable() : null;
      if (metatable != null && metatable != strong) {
        LuaTable table = table(number);
        table.setmetatable(metatable);
        strong = Tables.isWeak(table) ? strong : metatable;
      }
    }
  }
}
