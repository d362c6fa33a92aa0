package dev.keepsake.internal.codec;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.spi.GraphBuilder;
import dev.keepsake.format.spi.Parallel;
import dev.keepsake.internal.code.CodeMark;
import dev.keepsake.internal.objects.JavaMark;
import dev.keepsake.internal.objects.PlainObjects;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.function.DoubleFunction;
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
  /** The keys of some tables of one block. */
  static final class Shape {
    /** A shared layout is larger than a table's own, so it pays only for more tables than this. */
    private static final int OWN_LAYOUTS = 4;

    private final LuaValue[] keys;

    /** Null if two of the keys are now one value, as when two names lead to one function. */
    private @Nullable TableLayout layout;

    private int uses;
    private PlainObjects.@Nullable Sorter sorter;

    private Shape(LuaValue[] keys, @Nullable TableLayout layout) {
      this.keys = keys;
      this.layout = layout;
    }

    private @Nullable TableLayout nextLayout() {
      if (layout != null && !layout.isShared() && uses++ > 0) {
        layout = TableLayout.of(keys, uses > OWN_LAYOUTS);
      }
      return layout;
    }
  }

  private static final byte NONE = 0;
  private static final byte OF_LUA = 1;
  private static final byte MARK = 2;

  private static final LuaValue[] NO_VALUES = {};
  private static final TableLayout NO_KEYS =
      Objects.requireNonNull(TableLayout.of(NO_VALUES, true));

  private static final int RECENT_NUMBERS = 1 << 13;
  private static final int CHUNK_BITS = 13;
  private static final int CHUNK = 1 << CHUNK_BITS;

  /**
   * The tables, in chunks. G1 would take one huge array for old, and it would then keep the whole
   * game alive through young collections, long after that had ended.
   */
  private final LuaTable[][] tables;

  /** For each table, what its metatable is. A pass over these leaves most tables untouched. */
  private final byte[] metatables;

  private final LuaValue[] objects;
  private final PlainObjects plain;
  private final BitSet withheld;

  /**
   * The numbers of a map's rows are close to each other, so their low bits find them fastest.
   * Threads race to fill this, which is harmless: the objects are immutable, and each use checks
   * the value.
   */
  private final @Nullable LuaDouble[] recent = new LuaDouble[RECENT_NUMBERS];

  /** The tables of Java objects are offered to {@code plain}, except those in {@code withheld}. */
  TableBuilder(int tableCount, LuaValue[] objects, PlainObjects plain, BitSet withheld) {
    this.objects = objects;
    this.plain = plain;
    this.withheld = withheld;
    metatables = new byte[tableCount];
    LuaTable[][] chunks = new LuaTable[(tableCount - 1) / CHUNK + 1][];
    Parallel.forEach(
        chunks.length,
        Parallel.cores(),
        i -> chunks[i] = emptyTables(Math.min(CHUNK, tableCount - i * CHUNK)));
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
  public boolean isNumber(LuaValue value, double number) {
    return value instanceof LuaInteger integer
        ? integer.v == number
        : Double.compare(((LuaDouble) value).todouble(), number) == 0;
  }

  @Override
  public LuaValue number(double value) {
    return LuaDouble.valueOf(value);
  }

  @Override
  public LuaValue string(byte[] bytes, int offset, int length) {
    boolean fillsArray = length > bytes.length - bytes.length / 32;
    return fillsArray
        ? LuaString.valueUsing(bytes, offset, length)
        : LuaString.valueOf(bytes, offset, length);
  }

  @Override
  public boolean copiesStrings(LuaValue metatable) {
    return metatable instanceof JavaMark;
  }

  @Override
  public LuaTable table(int number) {
    return tables[number >>> CHUNK_BITS][number & (CHUNK - 1)];
  }

  /** The default's store checks the table's class, and so waits for it to come from memory. */
  @Override
  public void storeTable(LuaValue[] values, int at, int number) {
    values[at] = table(number);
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
  public void numbers(
      LuaValue[] items,
      int from,
      int[] scaled,
      int count,
      double unit,
      DoubleFunction<LuaValue> shared) {
    for (int i = 0; i < count; i++) {
      double number = scaled[i] * unit;
      int cell = scaled[i] & (RECENT_NUMBERS - 1);
      LuaDouble known = recent[cell];
      items[from + i] =
          known != null && known.todouble() == number
              ? known
              : remember(shared.apply(number), cell);
    }
  }

  private LuaValue remember(LuaValue number, int cell) {
    if (number instanceof LuaDouble fraction) {
      recent[cell] = fraction;
    }
    return number;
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
    TableLayout layout = TableLayout.of(keys, false);
    if (layout == null) {
      LuaValue[] plain =
          Arrays.stream(keys).filter(key -> !Tables.isReference(key)).toArray(LuaValue[]::new);
      if (TableLayout.of(plain, false) == null) {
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
    metatables[number] =
        metatable == null
            ? NONE
            : metatable instanceof CodeMark || metatable instanceof JavaMark ? MARK : OF_LUA;
    TableLayout layout = shape.nextLayout();
    if (layout == null) {
      Tables.fill(table, metatable, items, holes, NO_KEYS, NO_VALUES, references);
      for (int i = 0; i < values.length; i++) {
        table.rawset(shape.keys[i], values[i]);
      }
      return;
    }
    Tables.fill(table, metatable, items, holes, layout, values, references);
    if (metatable instanceof JavaMark mark && !withheld.get(number)) {
      if (shape.sorter == null) {
        shape.sorter = plain.sorter();
      }
      shape.sorter.offer(number, table, mark, values);
    }
  }

  int count() {
    return metatables.length;
  }

  /**
   * Whether the table stands for a Java object, or for a part of a closure or a coroutine. Those
   * hold each other as tables.
   */
  boolean isMarked(int number) {
    return metatables[number] == MARK;
  }

  /** A metatable may be filled after the tables that use it, so this waits for the end. */
  void applyWeakModes() {
    LuaValue strong = null;
    for (int number = 0; number < metatables.length; number++) {
      LuaValue metatable = metatables[number] == OF_LUA ? table(number).getmetatable() : null;
      if (metatable != null && metatable != strong) {
        LuaTable table = table(number);
        table.setmetatable(metatable);
        strong = Tables.isWeak(table) ? strong : metatable;
      }
    }
  }
}
