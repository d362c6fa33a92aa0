package dev.keepsake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keepsake.format.SaveFile;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

final class RoundTripPropertiesTest {
  private static final String GAME = "GameVar('Root', {})";

  /** Stands for the table at that position among those reachable, or for a new one if negative. */
  record Ref(int position) {}

  /** Sets a key, or with a nil key the metatable, of one of the reachable tables. */
  record Write(int table, Object key, Object value) {}

  @Provide
  Arbitrary<List<Write>> writes() {
    Arbitrary<Object> small = Arbitraries.integers().between(-1, 9).map(LuaValue::valueOf);
    Arbitrary<Object> any =
        Arbitraries.oneOf(
            small,
            Arbitraries.integers().between(-8, 20).map(Ref::new),
            Arbitraries.of("a", "b", "c", "", "007", "1").map(LuaValue::valueOf),
            Arbitraries.bytes().array(byte[].class).ofMaxSize(40).map(LuaString::valueOf),
            Arbitraries.longs().map(bits -> LuaValue.valueOf(Double.longBitsToDouble(bits))),
            Arbitraries.of(Double.NaN, 1 / 0.0, -1 / 0.0, 0.5, 0x1p53, 0x1p31, -0x1p31, 1 / 3.0)
                .map(LuaValue::valueOf),
            Arbitraries.of(LuaValue.TRUE, LuaValue.FALSE, LuaValue.NIL, LuaValue.NIL));
    return Combinators.combine(
            Arbitraries.integers().between(0, 20), Arbitraries.oneOf(small, any), any)
        .as(Write::new)
        .list()
        .ofMaxSize(120);
  }

  private static void apply(Keepsake game, List<Write> writes) {
    for (Write write : writes) {
      List<LuaTable> tables = graph(game).tables;
      LuaTable table = tables.get(write.table % tables.size());
      LuaValue key = resolve(write.key, tables);
      LuaValue value = resolve(write.value, tables);
      if (key.isnil()) {
        table.setmetatable(value.istable() ? value : null);
      } else if (key.raweq(key) && !(key.isnumber() && Double.isNaN(key.todouble()))) {
        table.rawset(key, value);
      }
    }
  }

  private static LuaValue resolve(Object value, List<LuaTable> tables) {
    if (value instanceof Ref ref) {
      return ref.position < 0 ? new LuaTable() : tables.get(ref.position % tables.size());
    }
    return (LuaValue) value;
  }

  private static Graphs graph(Keepsake game) {
    return new Graphs(game.globals().get("Root"));
  }

  @Property(seed = "20261231", tries = 300)
  void anyGraphComesBackAndPlaysOnAlike(
      @ForAll("writes") List<Write> before, @ForAll("writes") List<Write> after) {
    try (Keepsake saving = MemoryScripts.game(GAME).build();
        Keepsake loading = MemoryScripts.game(GAME).build()) {
      saving.newGame();
      apply(saving, before);
      List<String> expected = graph(saving).lines;
      byte[] save = saving.saveToBytes();
      loading.load(save);

      assertThat(graph(saving).lines).isEqualTo(expected);
      assertThat(graph(loading).lines).isEqualTo(expected);
      assertThat(checksum(loading.saveToBytes())).isEqualTo(checksum(save));

      apply(saving, after);
      apply(loading, after);
      assertThat(graph(loading).lines).isEqualTo(graph(saving).lines);
    }
  }

  @Property(seed = "7", tries = 40)
  void overlappingBackgroundSavesEachHoldTheirMoment(@ForAll("rounds") List<List<Write>> rounds) {
    GatedStore store = new GatedStore();
    List<List<String>> expected = new ArrayList<>();
    try (Keepsake game = MemoryScripts.game(GAME).saves(store).build()) {
      game.newGame();
      // The first save stops at the store, so the others are encoded only after all the writes.
      for (List<Write> writes : rounds) {
        expected.add(graph(game).lines);
        var unused = game.saveAsync("s" + expected.size());
        apply(game, writes);
      }
      store.open();
      for (int i = 0; i < expected.size(); i++) {
        game.load("s" + (i + 1));
        assertThat(graph(game).lines).isEqualTo(expected.get(i));
      }
    }
  }

  @Provide
  Arbitrary<List<List<Write>>> rounds() {
    return writes().list().ofSize(4);
  }

  private static String checksum(byte[] save) {
    return SaveFile.of(save).summary().checksum();
  }
}
