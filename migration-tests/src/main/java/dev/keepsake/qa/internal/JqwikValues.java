package dev.keepsake.qa.internal;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** Lua value graphs. jqwik shrinks a flat description, from which the tables are then built. */
public final class JqwikValues {
  private static final int MAX_TABLES = 8;
  private static final int MAX_ENTRIES = 8;

  /** A value, given the tables of its graph. */
  private interface Part extends Function<List<LuaTable>, LuaValue> {}

  private record Entry(Part key, Part value) {}

  private record Sketch(List<Part> items, List<Entry> entries, Optional<Part> metatable) {}

  private JqwikValues() {}

  public static Arbitrary<LuaValue> scalars() {
    Arbitrary<LuaValue> whole = Arbitraries.integers().between(-3, 12).map(LuaValue::valueOf);
    Arbitrary<LuaValue> wide = Arbitraries.longs().map(number -> LuaValue.valueOf((double) number));
    Arbitrary<LuaValue> anyBits =
        Arbitraries.longs().map(bits -> LuaValue.valueOf(Double.longBitsToDouble(bits)));
    Arbitrary<LuaValue> special =
        Arbitraries.of(
                0.5,
                Double.NaN,
                Double.POSITIVE_INFINITY,
                Double.NEGATIVE_INFINITY,
                Double.MAX_VALUE)
            .map(number -> LuaValue.valueOf(number));
    Arbitrary<LuaValue> names =
        Arbitraries.strings().withCharRange('a', 'e').ofMaxLength(3).map(LuaValue::valueOf);
    Arbitrary<LuaValue> bytes =
        Arbitraries.bytes().array(byte[].class).ofMaxSize(12).map(LuaString::valueOf);
    Arbitrary<LuaValue> flags = Arbitraries.of(false, true).map(flag -> LuaValue.valueOf(flag));
    return Arbitraries.oneOf(List.of(whole, flags, names, wide, special, anyBits, bytes));
  }

  public static Arbitrary<LuaTable> graphs() {
    Arbitrary<Part> scalar = scalars().map(value -> tables -> value);
    Arbitrary<Part> table =
        Arbitraries.integers()
            .between(0, MAX_TABLES - 1)
            .map(index -> tables -> tables.get(index % tables.size()));
    Arbitrary<Part> hole = Arbitraries.just(tables -> LuaValue.NIL);
    Arbitrary<Part> value = Arbitraries.oneOf(List.of(scalar, table));
    return Combinators.combine(
            Arbitraries.oneOf(List.of(scalar, table, value, hole)).list().ofMaxSize(MAX_ENTRIES),
            Combinators.combine(value, value).as(Entry::new).list().ofMaxSize(MAX_ENTRIES),
            table.optional(0.2))
        .as(Sketch::new)
        .list()
        .ofMinSize(1)
        .ofMaxSize(MAX_TABLES)
        .map(JqwikValues::build);
  }

  private static LuaTable build(List<Sketch> sketches) {
    List<LuaTable> tables = Stream.generate(LuaTable::new).limit(sketches.size()).toList();
    for (int i = 0; i < tables.size(); i++) {
      LuaTable table = tables.get(i);
      Sketch sketch = sketches.get(i);
      for (int item = 0; item < sketch.items.size(); item++) {
        table.rawset(item + 1, sketch.items.get(item).apply(tables));
      }
      for (Entry entry : sketch.entries) {
        LuaValue key = entry.key.apply(tables);
        if (key.isvalidkey()) {
          table.rawset(key, entry.value.apply(tables));
        }
      }
      sketch.metatable.ifPresent(metatable -> table.setmetatable(metatable.apply(tables)));
    }
    return tables.get(0);
  }
}
