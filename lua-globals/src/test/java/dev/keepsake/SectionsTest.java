package dev.keepsake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepsake.spi.Lua;
import java.io.IOException;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.luaj.vm2.LuaValue;

final class SectionsTest {
  private static final String HERO = "GameVar('Hero', function() return Spawn('hero') end) ";

  /** The names of what has been spawned. */
  private static final class World implements SaveSection<String> {
    String names = "menu ";

    @Override
    public byte[] save() throws IOException {
      if (names.contains("unsavable")) {
        throw new IOException("no ink");
      }
      return names.getBytes(UTF_8);
    }

    @Override
    public String parse(byte[] data, int version) throws IOException {
      String text = new String(data, UTF_8);
      if (text.contains("unreadable")) {
        throw new IOException("no world");
      }
      return text;
    }

    @Override
    public void restore(Optional<String> state) {
      names = state.orElse("");
      if (names.contains("unwelcome")) {
        throw new IllegalStateException("go away");
      }
    }

    Keepsake game(String script, int version) {
      return MemoryScripts.game(script)
          .section("world", version, this)
          .beforeScripts(
              game -> {
                game.globals()
                    .set(
                        "Spawn",
                        Lua.function(
                            "Spawn", args -> LuaValue.valueOf(names += args.tojstring(1) + " ")));
                game.globals().set("Names", Lua.function("Names", args -> LuaValue.valueOf(names)));
              })
          .build();
    }
  }

  private static byte[] saveAfter(String play, int version) {
    try (Keepsake game = new World().game(HERO, version)) {
      game.newGame();
      game.run(play);
      return game.saveToBytes();
    }
  }

  @Test
  void whatInitializersAndFixupsDoInJavaLasts() {
    World world = new World();
    try (Keepsake game =
        world.game(
            HERO
                + "GameVar('Dog', function() return Spawn('dog') end) function SavegameFixups.F() Spawn('smith') end",
            1)) {
      game.load(saveAfter("Spawn('rat')", 1));
      assertThat(world.names).isEqualTo("hero rat dog smith ");
      game.newGame();
      assertThat(world.names).isEqualTo("hero dog ");
    }
  }

  @Test
  void theOldGamesHandlersSeeItsWorld() {
    World world = new World();
    try (Keepsake game =
        world.game(
            HERO
                + "function SavegameFixups.F() Spawn('smith') end PersistableGlobals.Last = false function OnMsg.DoneGame() Last = Names() Spawn('ghost') end",
            1)) {
      game.newGame();
      game.run("Spawn('old')");
      game.load(saveAfter("Spawn('rat')", 1));
      assertThat(game.globals().get("Last").tojstring()).isEqualTo("hero old ");
      assertThat(world.names).isEqualTo("hero rat smith ");
    }
  }

  @Test
  void aFailedLoadLeavesTheWorldAsItWas() {
    World world = new World();
    try (Keepsake game =
        world.game(
            HERO + "function SavegameFixups.F() Spawn('smith') assert(not Names():find('bad')) end",
            1)) {
      assertThatThrownBy(() -> game.load(saveAfter("Spawn('bad')", 1)))
          .hasMessageContaining("the fixup F");
      assertThat(world.names).isEqualTo("menu ");
      game.newGame();
      assertThatThrownBy(() -> game.load(saveAfter("Spawn('unreadable')", 1)))
          .hasMessage(
              "Cannot load the bytes: the section \"world\" failed: java.io.IOException: no world");
      assertThatThrownBy(() -> game.load(saveAfter("Spawn('unwelcome')", 1)))
          .hasMessageContaining("go away");
      assertThatThrownBy(() -> game.load(saveAfter("", 2)))
          .hasMessageContaining("the save has version 2");
      assertThat(world.names).isEqualTo("hero ");
    }
  }

  @Test
  void aWorldThatCannotBeSavedCanStillBeLeftByLoading() {
    World world = new World();
    try (Keepsake game = world.game(HERO, 1)) {
      game.newGame();
      game.run("Spawn('unsavable')");
      game.load(saveAfter("Spawn('rat')", 1));
      assertThat(world.names).isEqualTo("hero rat ");
    }
  }

  @Test
  void theReportListsAbsentAndUnclaimedSectionsAndSavesCarryThoseAlong() {
    World world = new World();
    try (Keepsake tool = MemoryScripts.game("GameVar('Hero', false)").build();
        Keepsake game = world.game(HERO, 1)) {
      assertThat(tool.load(saveAfter("Spawn('rat')", 1)).unclaimed()).containsExactly("world");
      assertThat(game.load(tool.saveToBytes()).defaulted()).isEmpty();
      assertThat(world.names).isEqualTo("hero rat ");
      tool.newGame();
      assertThat(game.load(tool.saveToBytes()).defaulted()).containsExactly("<section world>");
      assertThat(world.names).isEmpty();
    }
  }
}
