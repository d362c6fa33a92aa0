package dev.keepsake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.persistence.Lifetime;
import dev.keepsake.persistence.SaveStore;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.luaj.vm2.Globals;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.lib.jse.JsePlatform;

final class EmbeddingTest {
  private static final String GAME = "GameVar('Gold', 100) GameVar('State', {})";

  @TempDir Path saves;

  @Test
  void aGamesOwnGlobalsKeepTheirSandboxAndMetatable() {
    Globals own = JsePlatform.standardGlobals();
    own.set("os", LuaValue.NIL);
    LuaTable metatable = new LuaTable();
    metatable.set(
        "__index", LuaValue.tableOf(new LuaValue[] {LuaValue.valueOf("Host"), LuaValue.ONE}));
    own.setmetatable(metatable);
    try (Keepsake game = MemoryScripts.game(GAME).globals(own).build()) {
      game.newGame(Map.of("level", "hard"));
      game.run("Gold = Gold + Host");
      game.load(game.saveToBytes());
      assertThat(game.globals()).isSameAs(own);
      assertThat(game.run("return Gold, Game.level, rawget(_G, 'os')"))
          .hasToString("(101,hard,nil)");
      assertThatThrownBy(() -> MemoryScripts.game(GAME).globals(own).build())
          .hasMessage("These Globals already have a GameVar. Give each Keepsake its own.");
    }
  }

  @Test
  void whatJavaDeclaresOutlivesAReload() {
    List<String> heard = new ArrayList<>();
    try (Keepsake game = MemoryScripts.game(GAME).saves(saves).build()) {
      game.declare(Lifetime.MAP, "Fog", LuaValue.valueOf(3));
      game.permanent("Print", game.globals().get("print"));
      game.onMessage("NewMap", arguments -> heard.add(arguments.tojstring(1)));
      game.newGame();
      game.reload();
      game.changeMap("pier");
      game.run("State.say = print");
      game.save("a");
      assertThat(game.load("a").restored()).containsExactly("Gold", "State", "Fog");
      assertThat(game.mapName()).contains("pier");
      assertThat(heard).containsExactly("pier");
    }
  }

  @Test
  void metadataReachesTheHeader() {
    byte[] png = "\u0089PNG\r\n\u001a\nimage".getBytes(StandardCharsets.ISO_8859_1);
    try (Keepsake game = MemoryScripts.game(GAME).saves(saves).build()) {
      game.newGame();
      game.save("a", Map.of("display_name", "Été", "thumbnail", png, "party", List.of("Ann", 2)));
    }
    SaveFile file = SaveStore.folder(saves).read("a");
    assertThat(file.thumbnail().orElseThrow()).isEqualTo(png);
    assertThat(file.header().displayName()).isEqualTo("Été");
    assertThat(file.header().metadata())
        .isEqualTo(Map.of("display_name", "Été", "party", List.of("Ann", 2.0)));
  }

  @Test
  void quickAndAutoSavesAreListedAndCanBeDeleted() {
    try (Keepsake game = MemoryScripts.game(GAME).saves(saves).build()) {
      game.newGame();
      String quick = game.quickSave();
      String auto = game.autoSave();
      String later = game.quickSaveAsync().join();
      assertThat(game.listSaves())
          .map(info -> info.slot() + " " + info.header().kind())
          .containsExactly(later + " QUICK", auto + " AUTO", quick + " QUICK");
      assertThat(game.deleteSave(auto)).isTrue();
      assertThat(game.deleteSave(auto)).isFalse();
      assertThat(game.listSaves()).hasSize(2);
    }
  }

  @Test
  void badBytesLeaveTheGameAlone() {
    try (Keepsake game = MemoryScripts.game(GAME).build()) {
      game.newGame();
      byte[] save = game.saveToBytes();
      game.globals().set("Gold", 7);
      byte[] flipped = save.clone();
      flipped[save.length - 5] ^= 1;
      assertThatThrownBy(() -> game.load(flipped))
          .hasCauseInstanceOf(SaveException.class)
          .hasMessage(
              "Cannot load the bytes: the save is damaged: its body does not match its checksum.\n"
                  + "Use a backup or another copy of it.");
      assertThatThrownBy(() -> game.load(Arrays.copyOf(save, save.length - 1)))
          .hasMessageContaining("cut short");
      assertThatThrownBy(() -> game.load(new byte[99])).hasMessageContaining("not a Keepsake save");
      assertThat(game.globals().get("Gold").toint()).isEqualTo(7);
    }
  }

  @Test
  void savingEnforcesTheLimitsOfLoading() {
    try (Keepsake game = MemoryScripts.game(GAME).limits(new SaveLimits(1000, 10)).build()) {
      game.newGame();
      game.run("for i = 1, 10 do State[i] = {} end");
      assertThatThrownBy(game::saveToBytes).hasMessageContaining("past the limit of 10 tables");
      game.run("State = ('x'):rep(1000)");
      assertThatThrownBy(game::saveToBytes).hasMessageContaining("past the limit of 1000 bytes");
    }
  }

  @Test
  void aBackgroundFailureReachesTheFutureTheListenerAndTheScripts() {
    String message = "Cannot save \"full\": the disk is full.\nFree some room.";
    List<Notice> notices = new ArrayList<>();
    String scripts = GAME + " function OnMsg.SaveGameFailed(slot, why) State = slot .. why end";
    try (Keepsake game =
        MemoryScripts.game(scripts).saves(new GatedStore().open()).notices(notices::add).build()) {
      game.newGame();
      assertThatThrownBy(game.saveAsync("full")::join)
          .cause()
          .isInstanceOf(KeepsakeException.class)
          .hasMessage(message);
      assertThat(notices).isEmpty();
      game.endFrame(0);
      assertThat(game.globals().get("State").tojstring()).isEqualTo("full" + message);
      var unused = game.saveAsync("full");
    }
    assertThat(notices).hasSize(2).containsOnly(new Notice(Notice.Kind.SAVE_FAILED, message));
  }

  @Test
  void aClosedInstanceSaysSo() {
    Keepsake game = MemoryScripts.game(GAME).build();
    game.close();
    assertThatThrownBy(game::newGame)
        .hasMessage("NewGame was called after this Keepsake was closed.");
  }

  @Test
  void instancesOnTheirOwnThreadsCanSaveTheSameTables() {
    LuaValue shared;
    try (Keepsake maker = MemoryScripts.game("").build()) {
      shared =
          maker.run("local t = {} for i = 1, 5000 do t[i] = { t, t[i - 1] } end return t").arg1();
    }
    List<String> expected = new Graphs(shared).lines;
    List<CompletableFuture<Void>> runs =
        IntStream.range(0, 3)
            .mapToObj(
                n ->
                    CompletableFuture.runAsync(
                        () -> saveAndCompare(shared, n, expected),
                        task -> new Thread(task).start()))
            .toList();
    runs.forEach(CompletableFuture::join);
  }

  private static void saveAndCompare(LuaValue shared, int extra, List<String> expected) {
    try (Keepsake game = MemoryScripts.game(GAME).build()) {
      game.newGame();
      game.run("for _ = 1, " + extra + " do Gold = { Gold } end");
      for (int i = 0; i < 15; i++) {
        game.globals().set("State", shared);
        game.load(game.saveToBytes());
        assertThat(new Graphs(game.globals().get("State")).lines).isEqualTo(expected);
      }
    }
  }

  @Test
  void aStateOfManyBlocksComesBackWhole() {
    String scripts =
        GAME
            + """

            function Fill()
              for i = 1, 30000 do
                State[i] = setmetatable({ id = i, name = "n" .. i % 900, before = State[i - 7], bag = { i / 3 } }, { i })
                if i % 500 == 0 then State[i].seen = setmetatable({ [State[1]] = { i } }, { __mode = "k" }) end
              end
            end
            """;
    try (Keepsake game = MemoryScripts.game(scripts).saves(saves).build()) {
      game.newGame();
      game.run("Fill()");
      List<String> expected = new Graphs(game.globals().get("State")).lines;
      game.save("now");
      var pending = game.saveAsync("later");
      game.run("for _, each in ipairs(State) do each.id, each.bag[1], each.more = 0, 0, {} end");
      for (String slot : List.of("now", pending.join())) {
        game.load(slot);
        assertThat(new Graphs(game.globals().get("State")).lines).isEqualTo(expected);
      }
    }
  }
}
