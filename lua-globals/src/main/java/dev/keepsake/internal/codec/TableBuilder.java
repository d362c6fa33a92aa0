package dev.keepsake.internal.codec;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.internal.GraphBuilder;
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

  final LuaTable[] tables;
  private final LuaValue[] objects;

  TableBuilder(int tableCount, LuaValue[] objects) {
    this.objects = objects;
    tables = new LuaTable[tableCount];
    for (int i = 0; i < tableCount; i++) {
      tables[i] = new LuaTable();
    }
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
  public LuaValue table(int number) {
    return tables[number];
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
    LuaTable table = tables[number];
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
    for (LuaTable table : tables) {
      LuaValue metatable = table.getmetatable();
      if (metatable != null && metatable != strong) {
        table.setmetatable(metatable);
        strong = Tables.isWeak(table) ? strong : metatable;
      }
    }
  }
}
