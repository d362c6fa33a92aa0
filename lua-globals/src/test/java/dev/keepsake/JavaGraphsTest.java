package dev.keepsake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keepsake.format.SaveException;
import dev.keepsake.persistence.SaveStore;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaUserdata;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;
import org.luaj.vm2.Userdata;

/** Generated graphs of Java objects and Lua values. */
final class JavaGraphsTest {
  static final class Cell {
    int id;
    Object left;
    Object right;
    LuaValue lua;
  }

  record Pair(Object first, Object second) {}

  /** Never registered. */
  static final class Secret {
    static final AtomicBoolean MADE = new AtomicBoolean();

    Secret() {
      MADE.set(true);
    }
  }

  private static final String GAME =
      "GameVar('State', {}) Class = {} function Keep(value) return function() return value end end";

  private static Keepsake start(SaveStore store) {
    Keepsake game =
        MemoryScripts.game(GAME)
            .savable(Cell.class, Pair.class)
            .saves(store)
            .notices(notice -> {})
            .build();
    game.newGame();
    return game;
  }

  /**
   * Makes the nodes in turn, the immutable ones of earlier ones, and then links the others at
   * random.
   */
  @SuppressWarnings("unchecked")
  private static void generate(Keepsake game, Random random, int size) {
    List<Object> all = new ArrayList<>(List.of(game.globals().get("State"), 1, 2L, 0.5f, "text"));
    Supplier<Object> any = () -> all.get(random.nextInt(all.size()));
    Supplier<LuaValue> lua =
        () -> {
          Object each = any.get();
          if (each instanceof Number || each instanceof String) {
            return LuaValue.valueOf(each.toString());
          }
          return each instanceof LuaValue value
              ? value
              : Userdata.wrap(
                  each,
                  random.nextBoolean(),
                  random.nextBoolean() ? null : game.globals().get("Class"));
        };
    for (int i = 0; i < size; i++) {
      all.add(
          switch (random.nextInt(10)) {
            case 0 -> new Pair(any.get(), any.get());
            case 1 -> List.of(any.get(), any.get());
            case 2 -> new ArrayList<>();
            case 3 -> new LinkedHashMap<>();
            case 4 -> new Object[2];
            case 5 -> new LuaTable();
            case 6 -> game.globals().get("Keep").call(lua.get());
            case 7 -> lua.get();
            default -> new Cell();
          });
    }
    List<Cell> cells = all.stream().filter(Cell.class::isInstance).map(Cell.class::cast).toList();
    for (Object node : all) {
      for (int i = 0; i < 2; i++) {
        if (node instanceof Cell cell) {
          cell.id = random.nextInt();
          cell.left = any.get();
          cell.right = random.nextBoolean() ? null : any.get();
          cell.lua = lua.get();
        } else if (node instanceof ArrayList<?> list) {
          ((List<Object>) list).add(any.get());
        } else if (node instanceof Map<?, ?> map) {
          ((Map<Object, Object>) map)
              .put(
                  cells.isEmpty() || random.nextBoolean()
                      ? random.nextInt(3)
                      : cells.get(random.nextInt(cells.size())),
                  any.get());
        } else if (node instanceof Object[] array) {
          array[i] = any.get();
        } else if (node instanceof LuaTable table) {
          table.rawset(lua.get(), lua.get());
          table.insert(0, lua.get());
        }
      }
    }
  }

  /** Spells a graph out, with a number for each node in the order in which it is met. */
  private static List<String> spell(Keepsake game) {
    Map<Object, Integer> numbers = new IdentityHashMap<>();
    List<String> lines = new ArrayList<>();
    Deque<Optional<Object>> queue =
        new ArrayDeque<>(List.of(Optional.of(game.globals().get("State"))));
    Consumer<Object> add = each -> queue.add(Optional.ofNullable(each));
    while (!queue.isEmpty()) {
      Object node = queue.remove().orElse(null);
      if (node == null
          || node instanceof Number
          || node instanceof String
          || node instanceof LuaString
          || node instanceof LuaNumber) {
        lines.add(node + (node == null ? "" : node.getClass().getName()));
      } else if (node instanceof LuaUserdata wrapper) {
        lines.add(
            "userdata "
                + Userdata.isCoerced(wrapper)
                + (wrapper.getmetatable() == game.globals().get("Class")));
        add.accept(wrapper.m_instance);
      } else if (numbers.putIfAbsent(node, numbers.size()) != null) {
        lines.add("#" + numbers.get(node));
      } else {
        lines.add(
            node instanceof List<?> list
                ? "list " + list.size() + (list instanceof ArrayList)
                : node.getClass().getName());
        if (node instanceof Cell cell) {
          Arrays.asList(cell.id, cell.left, cell.right, cell.lua).forEach(add);
        } else if (node instanceof Pair pair) {
          List.of(pair.first, pair.second).forEach(add);
        } else if (node instanceof Map<?, ?> map) {
          map.keySet().forEach(key -> Arrays.asList(key, map.get(key)).forEach(add));
        } else if (node instanceof LuaTable table) {
          Tables.forEach(table, (key, value) -> List.of(key, value).forEach(add));
        } else if (node instanceof LuaValue closure) {
          add.accept(closure.call());
        } else {
          (node instanceof Object[] array ? List.of(array) : (List<?>) node).forEach(add);
        }
      }
    }
    return lines;
  }

  @Property(tries = 300, seed = "16")
  void aGraphComesBackWithItsSharingAndCycles(
      @ForAll long seed, @ForAll @IntRange(max = 60) int size, @ForAll boolean inBackground) {
    try (Keepsake game = start(new GatedStore().open())) {
      generate(game, new Random(seed), size);
      List<String> before = spell(game);
      game.reload();
      assertThat(spell(game)).isEqualTo(before);
      if (inBackground) {
        game.saveAsync("a").join();
      } else {
        game.save("a");
      }
      game.load("a");
      assertThat(spell(game)).isEqualTo(before);
    }
  }

  /** {@code -Dfuzz.rounds} makes a longer run of it. */
  @Test
  void anEditedSaveGivesOurOwnErrorsAndMakesOnlyWhatIsRegistered() throws IOException {
    Random random = new Random(16);
    List<String> names =
        List.of(
            Secret.class.getName(),
            "Secret",
            "Secret[]",
            "java.util.HashSet",
            "java.util.TreeMap",
            "java.util.EnumSet",
            "java.util.Set.of",
            "java.int",
            "[]",
            "Cell",
            "java.lang.Long");
    int loaded = 0;
    for (int round = 0; round < Integer.getInteger("fuzz.rounds", 20); round++) {
      try (Keepsake game = start(new GatedStore())) {
        generate(game, random, 15);
        byte[] save = game.saveToBytes();
        for (int i = 0; i < 100; i++) {
          try {
            game.load(SaveEdits.mutate(save, random, names));
            game.saveToBytes();
            loaded++;
          } catch (SaveException | KeepsakeException refused) {
            assertThat(refused.getCause())
                .as(refused.getMessage())
                .satisfiesAnyOf(
                    cause -> assertThat(cause).isNull(),
                    cause ->
                        assertThat(cause)
                            .isInstanceOfAny(SaveException.class, KeepsakeException.class));
          }
        }
      }
    }
    assertThat(loaded).isPositive();
    assertThat(Secret.MADE).isFalse();
  }
}
