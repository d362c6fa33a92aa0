package dev.keepsake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepsake.format.SaveFile;
import dev.keepsake.persistence.SlotInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class SavesTest {
  private static final String GAME = "GameVar('Day', 1) ";

  @TempDir Path folder;
  private final List<Notice> notices = new ArrayList<>();

  private Keepsake start(String script) {
    return MemoryScripts.game(GAME + script).saves(folder).notices(notices::add).build();
  }

  private void play(String script, String steps) {
    try (Keepsake game = start(script)) {
      game.run(steps);
    }
  }

  @Test
  void loadNewestTakesTheLatestOfAnyKindAndWaitsForBackgroundSaves() {
    try (Keepsake game = start("")) {
      assertThat(game.saves().loadNewest()).isEmpty();
      assertThat(game.run("return LoadNewest()").toboolean(1)).isFalse();
      game.run("NewGame() SaveGame('z') Day = 2 QuickSave() Day = 3 SaveGameAsync('a') Day = 4");

      Saves.Newest newest = game.saves().loadNewest().orElseThrow();
      assertThat(newest.slot()).isEqualTo("a");
      assertThat(newest.report().restored()).contains("Day");
      assertThat(newest.passedOver()).isEmpty();
      assertThat(game.globals().get("Day").toint()).isEqualTo(3);
      assertThat(notices).isEmpty();
    }
  }

  @Test
  void loadNewestPassesOverWhatCannotLoadAndSaysSo() throws IOException {
    play("", "NewGame() SaveGame('oldest') Day = 2 SaveGame('good') Day = 13 SaveGame('cursed')");
    play("SavegameVersion = 9", "NewGame() SaveGame('future')");
    Files.write(folder.resolve("cut.sav"), new byte[3]);

    try (Keepsake game = start("function SavegameFixups.Luck() assert(Day ~= 13, 'no') end")) {
      Saves.Newest newest = game.saves().loadNewest().orElseThrow();
      assertThat(newest.slot()).isEqualTo("good");
      assertThat(game.globals().get("Day").toint()).isEqualTo(2);
      assertThat(newest.passedOver())
          .allSatisfy(save -> assertThat(save.problem()).contains('"' + save.slot() + '"'))
          .extracting(Saves.PassedOver::slot)
          .containsExactly("cut", "future", "cursed");
      assertThat(notices).hasSize(3);
      assertThat(notices.get(2).message()).startsWith("Loaded \"good\"").contains("fixup Luck");
      assertThat(game.listSaves()).hasSize(5);
      assertThat(game.run("local r = LoadNewest() return r.slot, r.passed_over[2].slot"))
          .hasToString("(good,future)");
    }
  }

  @Test
  void ifNoSaveLoadsTheGameGoesOn() {
    play("SavegameVersion = 9", "NewGame() SaveGame('future')");
    try (Keepsake game = start("")) {
      game.run("NewGame() Day = 5");
      assertThatThrownBy(game.saves()::loadNewest)
          .isInstanceOf(KeepsakeException.class)
          .hasMessageStartingWith("No save can be loaded.\nCannot load \"future\"")
          .hasMessageContaining("Update the game");
      assertThat(game.globals().get("Day").toint()).isEqualTo(5);
    }
  }

  @Test
  void loadNewestAtTheWrongMomentBlamesNoSave() {
    try (Keepsake game = start("function OnMsg.DoneGame() LoadNewest() end")) {
      game.run("NewGame() SaveGame('a') DoneGame()");
      assertThat(notices).hasSize(1);
      assertThat(notices.get(0).message())
          .contains("LoadNewest cannot be called by a handler of DoneGame")
          .doesNotContain("No save");
    }
  }

  @Test
  void aGameKeepsItsOwnLoadNewest() {
    try (Keepsake game = start("LoadNewest = LoadNewest or 'ours'")) {
      assertThat(game.run("return LoadNewest, require('keepsake').LoadNewest()"))
          .hasToString("(ours,false)");
    }
  }

  @Test
  void everyKindOfSaveTakesMetadata() {
    byte[] png = HexFormat.of().parseHex("89504e470d0a1a0a07");
    Map<String, Object> metadata = Map.of("display_name", "Dusk", "thumbnail", png);
    try (Keepsake game = start("")) {
      game.newGame();
      Saves saves = game.saves();
      List<String> slots =
          List.of(
              saves.quickSave(metadata),
              saves.quickSaveAsync(metadata).join(),
              saves.autoSave(metadata),
              saves.autoSaveAsync(metadata).join());
      assertThat(slots).allSatisfy(slot -> assertThat(saves.thumbnail(slot)).contains(png));
      assertThat(game.listSaves())
          .extracting(SlotInfo::header)
          .extracting(header -> header.kind() + " " + header.displayName())
          .containsExactly("AUTO Dusk", "AUTO Dusk", "QUICK Dusk", "QUICK Dusk");

      SaveFile bytes = SaveFile.of(saves.saveToBytes(metadata));
      assertThat(bytes.header().displayName()).isEqualTo("Dusk");
      assertThat(bytes.thumbnail()).contains(png);
      assertThat(saves.thumbnail(game.quickSave())).isEmpty();
      assertThatThrownBy(() -> saves.thumbnail("none")).isInstanceOf(KeepsakeException.class);
    }
  }

  @Test
  void tryAutoSaveNeverThrows() {
    Keepsake game = start("function OnMsg.CanSaveGameQuery(q) q.reason = Day > 1 and 'war' end");
    try (game) {
      assertThat(game.saves().tryAutoSave()).isEmpty();
      game.newGame();
      assertThat(game.saves().tryAutoSave()).contains(game.listSaves().get(0).slot());
      game.run("Day = 2");
      assertThat(game.saves().tryAutoSave()).isEmpty();
    }
    assertThat(game.saves().tryAutoSave()).isEmpty();
    assertThat(notices).extracting(Notice::kind).containsExactly(Notice.Kind.SAVE_FAILED);
    assertThat(notices.get(0).message()).contains("war");
  }
}
