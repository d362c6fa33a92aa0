package dev.keepsake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepsake.spi.Lua;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.lib.jse.CoerceJavaToLua;

/** Java objects that the scripts make while they load. */
final class JavaDefinitionsTest {
  private static final String GAME =
      """
      Origin = Vec(1, 2)
      Places = { home = Origin, away = Vec(1, 2) }
      GameVar("Pos", Vec(3, 4))
      local shared = Vec(5, 6)
      GameVar("Hero", { at = shared, goal = shared })
      GameVar("Held", false)
      local hidden = Vec(7, 8)
      function Hidden() return hidden end
      GameState("hidden")
      """;

  public static final class Vec {
    public int x;
    public int y;
    public Vec next;
    public List<Integer> trail = new ArrayList<>();

    @Override
    public boolean equals(Object other) {
      return other instanceof Vec vec && x == vec.x && y == vec.y;
    }

    @Override
    public int hashCode() {
      return x;
    }
  }

  enum Way {
    FIELDS,
    MAPPING,
    CODEC
  }

  private static Vec vec(int x, int y) {
    Vec vec = new Vec();
    vec.x = x;
    vec.y = y;
    return vec;
  }

  private static KeepsakeBuilder game(Way way, String script) {
    KeepsakeBuilder builder =
        MemoryScripts.game(script)
            .beforeScripts(
                game ->
                    game.globals()
                        .set(
                            "Vec",
                            Lua.function(
                                "Vec",
                                args ->
                                    CoerceJavaToLua.coerce(vec(args.toint(1), args.toint(2))))));
    return switch (way) {
      case FIELDS -> builder.savable(Vec.class);
      case MAPPING ->
          builder.savable(
              Savable.of(Vec.class)
                  .mappedBy(
                      new Mapping<>() {
                        @Override
                        public void save(Vec vec, BiConsumer<String, Object> field) {
                          field.accept("parts", new int[] {vec.x, vec.y});
                          field.accept("trail", vec.trail);
                        }

                        @Override
                        public Vec create(Fields saved) {
                          return new Vec();
                        }

                        @Override
                        public void fill(Vec vec, Fields saved) {
                          vec.x = saved.get("parts", int[].class)[0];
                          vec.y = saved.get("parts", int[].class)[1];
                          vec.trail.clear();
                          Stream.of(saved.get("trail", List.class).toArray())
                              .forEach(step -> vec.trail.add((Integer) step));
                        }
                      }));
      case CODEC ->
          builder.codec(
              "vec",
              1,
              Vec.class,
              new UserdataCodec<>() {
                @Override
                public byte[] encode(Vec vec) {
                  return new byte[] {(byte) vec.x, (byte) vec.y};
                }

                @Override
                public LuaValue decode(byte[] data, int version) {
                  return CoerceJavaToLua.coerce(vec(data[0], data[1]));
                }
              });
    };
  }

  private static final String PLAY =
      "Held = Places Origin.x = 10 Pos.x = 30 Hero.at.x = 50 Hidden().x = 70";
  private static final String LOOK =
      "assert(Places.home == Origin and Hero.at == Hero.goal and (not Held or Held == Places))"
          + " return table.concat({ Origin.x, Places.away.x, Pos.x, Hero.goal.x, Hidden().x }, ' ')";

  @ParameterizedTest
  @EnumSource
  void playsChangesAreSavedAndEndWithTheGame(Way way) {
    GatedStore store = new GatedStore().open();
    try (Keepsake game = game(way, GAME).saves(store).build();
        Keepsake fresh = game(way, GAME).saves(store).build()) {
      game.newGame();
      game.run(PLAY);
      var saved = game.saveAsync("a");
      game.run("Origin.x = 11");
      saved.join();
      fresh.load("a");
      assertThat(fresh.run(LOOK).tojstring()).isEqualTo("10 1 30 50 70");
      game.load("a");
      assertThat(game.run(LOOK).tojstring()).isEqualTo("10 1 30 50 70");
      game.reload();
      assertThat(game.run(LOOK).tojstring()).isEqualTo("10 1 30 50 70");
      fresh.load(game.saveToBytes());
      assertThat(fresh.run(LOOK).tojstring()).isEqualTo("10 1 30 50 70");
      for (Keepsake each : List.of(game, fresh)) {
        each.newGame();
        assertThat(each.run(LOOK).tojstring()).isEqualTo("1 1 3 5 7");
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void aFailedLoadAndTheOldGamesHandlersLeaveTheVeryObjects(Way way) {
    String patched =
        GAME
            + "function SavegameFixups.F() assert(Origin.x ~= 10) end PersistableGlobals.Last = false function OnMsg.DoneGame() Last = Origin.x end";
    try (Keepsake old = game(way, GAME).build();
        Keepsake game = game(way, patched).build()) {
      old.newGame();
      old.run(PLAY);
      game.newGame();
      game.run("Held = Places Origin.x = 20");
      Object origin = game.globals().get("Origin").touserdata();
      assertThatThrownBy(() -> game.load(old.saveToBytes())).hasMessageContaining("fixup F");
      assertThat(game.run(LOOK).tojstring()).isEqualTo("20 1 3 5 7");
      assertThat(game.globals().get("Origin").touserdata()).isSameAs(origin);
      old.run("Origin.x = 12");
      game.load(old.saveToBytes());
      assertThat(game.globals().get("Last").toint()).isEqualTo(20);
      assertThat(game.run(LOOK).tojstring()).isEqualTo("12 1 30 50 70");
    }
  }

  @Test
  void aPatchReachesTheFieldsThatPlayLeftAlone() {
    String inner = "Origin.next = Vec(8, 9)";
    try (Keepsake old = game(Way.FIELDS, GAME + inner).build();
        Keepsake game =
            game(
                    Way.FIELDS,
                    (GAME + inner)
                        .replace("Origin = Vec(1, 2)", "Origin = Vec(21, 22)")
                        .replace("8, 9", "28, 29"))
                .build()) {
      old.newGame();
      old.run(
          "Held = { Origin, Origin.next } Origin.x = 10 Origin.next.y = 90 Origin.trail:add(4)");
      assertThat(game.load(old.saveToBytes()).overridden())
          .containsExactly("Origin.x", "Origin.next.y");
      assertThat(
              game.run(
                  "assert(Held[2] == Origin.next) return Origin.x, Origin.y, Held[2].x, Held[2].y, Origin.trail:get(0)"))
          .hasToString("(10,22,28,90,4)");
    }
  }

  @ParameterizedTest
  @EnumSource
  void oneWhoseNameIsGoneComesBackAsAPlainObject(Way way) {
    MemoryScripts scripts =
        new MemoryScripts(
            "GameVar('Held', false) local gone = Vec(1, 2) function OnMsg.NewGame() Held = gone end");
    List<Notice> notices = new ArrayList<>();
    try (Keepsake game = game(way, "").scripts(scripts).notices(notices::add).build()) {
      game.newGame();
      game.run("Held.x = 10");
      byte[] save = game.saveToBytes();
      scripts.files.put("main.lua", "GameVar('Held', false)");
      assertThat(game.reload().copied()).hasSize(1);
      assertThat(game.run("return Held.x, Held.y")).hasToString("(10,2)");
      assertThat(game.load(save).copied()).hasSize(1);
      game.load(game.saveToBytes());
      assertThat(game.run("return Held.x, Held.y")).hasToString("(10,2)");
      assertThat(notices).isNotEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource
  void aChangeThatNoSaveHoldsIsWarnedOf(Way way) {
    List<String> notices = new ArrayList<>();
    try (Keepsake game =
        game(way, GAME + "Cursor = Transient(Vec(0, 0))")
            .notices(notice -> notices.add(notice.message()))
            .build()) {
      game.newGame();
      game.run("Origin.x = 10 Cursor.x = 5");
      game.saveToBytes();
      assertThat(notices)
          .singleElement()
          .asString()
          .contains("play changed Origin", "GameState(Origin)");
    }
  }

  @ParameterizedTest
  @EnumSource
  void oneThatAModuleMadeInPlayIsADefinitionToo(Way way) {
    MemoryScripts scripts =
        new MemoryScripts("GameVar('Held', false) function Hold() Held = require 'camp' end");
    scripts.files.put("camp.lua", "return { at = Vec(1, 2) }");
    try (Keepsake old = game(way, "").scripts(scripts).build();
        Keepsake game = game(way, "").scripts(scripts).build()) {
      old.newGame();
      old.run("Hold() Held.at.x = 10");
      game.load(old.saveToBytes());
      assertThat(game.run("return Held.at.x").toint(1)).isEqualTo(10);
    }
  }

  @Test
  void anInitialObjectIsCopiedWithItsTablesAndItsMetatable() {
    String script =
        "Class = { __index = { kind = 'box' } } local bag = {} GameVar('Box', { bag = bag, box = NewBox(bag, Class) })";
    try (Keepsake game =
        MemoryScripts.game(script)
            .savable(Box.class)
            .beforeScripts(
                it ->
                    it.globals()
                        .set(
                            "NewBox",
                            Lua.function(
                                "NewBox",
                                args ->
                                    LuaValue.userdataOf(new Box(args.checktable(1)), args.arg(2)))))
            .build()) {
      for (int round = 0; round < 2; round++) {
        game.newGame();
        game.run("assert(getmetatable(Box.box) == Class and #Box.bag == 0) Box.bag[1] = true");
        LuaValue variable = game.globals().get("Box");
        assertThat(((Box) variable.get("box").touserdata()).bag).isSameAs(variable.get("bag"));
      }
    }
  }

  record Box(LuaTable bag) {}

  @Test
  void aCodecsUserdataKeepsTheMetatableThatAScriptGaveIt() {
    try (Keepsake game =
        game(Way.CODEC, "GameVar('Held', false) Class = {}").allowEverything().build()) {
      game.newGame();
      game.run(
          "Held = { debug.setmetatable(Vec(1, 2), Class), debug.setmetatable(Vec(3, 4), { own = true }) }");
      game.load(game.saveToBytes());
      game.run(
          "assert(getmetatable(Held[1]) == Class and getmetatable(Held[2]).own and Held[2].x == 3)");
    }
  }
}
