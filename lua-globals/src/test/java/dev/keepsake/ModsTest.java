package dev.keepsake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keepsake.format.SaveException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Mods, from Java. The scenarios have the rest. */
final class ModsTest {
  @TempDir Path folder;
  private final List<String> notices = new ArrayList<>();

  private void mod(String id, String script) throws IOException {
    Path root = Files.createDirectories(folder.resolve("mods").resolve(id));
    Files.writeString(root.resolve("mod.json"), "{ \"id\": \"" + id + "\", \"version\": \"1.5\" }");
    Files.writeString(root.resolve("main.lua"), script);
  }

  private KeepsakeBuilder game() {
    return MemoryScripts.game("GameVar('Gold', 0)")
        .saves(folder.resolve("saves"))
        .notices(notice -> notices.add(notice.message()));
  }

  @Test
  void aModThatLoopsStopsNothing() throws IOException {
    mod("early", "while true do pcall(function() while true do end end) end");
    mod(
        "late",
        "function OnMsg.SaveGameStart() while true do end end function OnMsg.NewGame() Gold = 5 end");
    try (Keepsake game = game().mods(folder.resolve("mods")).build()) {
      game.newGame();
      game.save("a");
      game.save("a");
      assertThat(game.mods().versions()).isEqualTo(Map.of("late", "1.5"));
      assertThat(game.globals().get("Gold").toint()).isEqualTo(5);
      assertThat(notices)
          .satisfiesExactly(
              first -> assertThat(first).startsWith("The mod early is left out"),
              second -> assertThat(second).contains("in the mod late", "not be called again"));
    }
  }

  @Test
  void aGameListsTheModsToLoadAndASaveThoseThatItHas() throws IOException {
    mod("a", "GameVar('Score', 1)");
    mod(
        "b",
        "GameVar('Score', 2) Kind = {} function OnMsg.NewGame() Gold = setmetatable({}, Kind) end");
    try (Keepsake both = game().mods(folder.resolve("mods")).build();
        Keepsake one = game().mods(folder.resolve("mods"), List.of("a")).build()) {
      both.newGame();
      both.save("slot");
      assertThat(one.mods().missingFrom(one.listSaves().get(0))).containsExactly("b");
      assertThat(one.load("slot").missingMods()).containsExactly("b");
      byte[] carrying = SaveEdits.save(SaveEdits.json(one.saveToBytes()));
      assertThat(both.load(carrying).restored()).contains("b:Score");
      both.run("assert(getmetatable(Gold) == Mods.b.Kind)");
      assertThat(one.mods().forget("b")).isTrue();
      assertThat(both.load(one.saveToBytes()).defaulted()).containsExactly("b:Score");
      assertThat(notices).isEmpty();
    }
  }

  @Test
  void aModInTheGamesOwnFolderDoesNotRunAsAPartOfIt() throws IOException {
    mod("a", "Runs = (Runs or 0) + 1");
    Files.writeString(folder.resolve("rules.lua"), "");
    try (Keepsake game = game().scripts(folder).mods(folder.resolve("mods")).build()) {
      assertThat(game.run("return rawget(_G, 'Runs'), Mods.a.Runs")).hasToString("(nil,1)");
    }
  }

  @Test
  void aModsRetiredCodeRunsInItsOwnGlobals() throws IOException {
    String quest =
        "GameVar('Step', 0) function Quest() Sleep(1000) Step = 1 end function OnMsg.NewGame() GameThread(Quest) end";
    mod("a", quest);
    try (Keepsake old = game().mods(folder.resolve("mods")).build()) {
      old.newGame();
      old.endFrame(0.5);
      old.save("slot");
    }
    mod("a", "GameVar('Step', 0)");
    Files.writeString(
        Files.createDirectory(folder.resolve("mods/a/1.retired")).resolve("main.lua"), quest);
    try (Keepsake game = game().mods(folder.resolve("mods")).build()) {
      assertThat(game.load("slot").retired()).containsExactly("Quest");
      game.endFrame(0.5);
      assertThat(game.run("return Mods.a.Step").toint(1)).isEqualTo(1);
    }
  }

  /** {@code -Dfuzz.rounds} makes a longer run of it. */
  @Test
  void anEditedSaveWithAnAbsentModAndKeptMapsGivesOurOwnErrors() throws IOException {
    mod(
        "a",
        """
        GameVar("Score", {}) MapVar("Bites", 0) Rod = { n = 0 } Bait = { 1 } MapRepeat("r", 700, function() end)
        function Fish(n) local m = 0 Score.f = function() m = m + n end pcall(Sleep, 5000) end
        function OnMsg.NewMap() KeepMap() MapThread(Fish, 1) Rod.n = 1 Gold = setmetatable({ Bait }, Rod) end
        """);
    Random random = new Random(17);
    int loaded = 0;
    try (Keepsake with = game().mods(folder.resolve("mods")).build();
        Keepsake without = game().build()) {
      with.run("NewGame() ChangeMap('x') engine.step(1) ChangeMap('y') engine.step(1)");
      without.load(with.saveToBytes());
      List<byte[]> saves = List.of(with.saveToBytes(), without.saveToBytes());
      for (int i = 0; i < 50 * Integer.getInteger("fuzz.rounds", 20); i++) {
        Keepsake game = random.nextBoolean() ? with : without;
        try {
          game.load(SaveEdits.mutate(saves.get(i % 2), random, List.of("a", "x", "y")));
          game.changeMap("x");
          game.endFrame(5);
          game.saveToBytes();
          loaded++;
        } catch (SaveException | KeepsakeException refused) {
          assertThat(refused.getMessage()).doesNotContain("java.");
        }
      }
    }
    assertThat(loaded).isPositive();
  }
}
