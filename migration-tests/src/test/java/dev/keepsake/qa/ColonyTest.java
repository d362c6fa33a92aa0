package dev.keepsake.qa;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keepsake.Keepsake;
import dev.keepsake.persistence.LoadReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The example, which is correct. */
class ColonyTest {
  private static final Path COLONY = Path.of("../examples/colony");

  private static Compatibility colony() {
    return Compatibility.of(COLONY.resolve("game")).play(COLONY.resolve("play.lua"));
  }

  @TestFactory
  Stream<DynamicTest> theShippedSavesKeepWorking() {
    return colony().corpus(COLONY.resolve("releases")).tries(20).tests();
  }

  @Test
  void noSeedRaisesAFalseAlarm() {
    for (int seed = 1; seed <= 20; seed++) {
      Report report =
          colony()
              .from(COLONY.resolve("releases/" + (seed % 2 + 1) + "/game"))
              .seed(seed)
              .tries(20)
              .run();
      assertThat(report.results())
          .as("%s", report)
          .allMatch(each -> each.status() == Report.Status.PASSED);
    }
  }

  @Test
  void version2LoadsVersion1() {
    Report report =
        Compatibility.of(COLONY.resolve("releases/2/game"))
            .from(COLONY.resolve("releases/1/game"))
            .play(COLONY.resolve("play.lua"))
            .corpus(COLONY.resolve("releases/1/saves"))
            .tries(30)
            .run();
    assertThat(report.failures()).isEmpty();
  }

  @Test
  void aSaveFromBeforeEveryVariableGetsTheInitialValues(@TempDir Path folder) {
    Path saves = new Studio(folder).ship("", "first", "");
    try (Keepsake game = Keepsake.builder().scripts(COLONY.resolve("game")).saves(saves).build()) {
      assertThat(game.load("first").fixups()).hasSize(5);
      assertThat(
              game.run("return Gold == Rules.starting_gold and Stores.food == Rules.starting_food")
                  .toboolean(1))
          .isTrue();
    }
  }

  @Test
  void aSaveOfVersion1KeepsItsProgress() {
    try (Keepsake game =
        Keepsake.builder()
            .scripts(COLONY.resolve("game"))
            .saves(COLONY.resolve("releases/1/saves"))
            .build()) {
      LoadReport report = game.load("village");
      assertThat(report.defaulted()).containsExactly("Gold", "Search", "Options.alerts.storms");
      assertThat(report.copied()).isEmpty();
      assertThat(
              game.run(
                      "return table.concat({ Gold, #Buildings, Stores.food, Stores.wood, People[1].mood }, ' ')")
                  .tojstring())
          .isEqualTo("50 2 20 8 cheerful");
    }
  }

  @Test
  void theSearchPartyOfAnOldSaveGetsTodaysReward() throws IOException {
    try (Keepsake game = Keepsake.builder().scripts(COLONY.resolve("game")).build()) {
      game.load(Files.readAllBytes(COLONY.resolve("releases/3/saves/searching.sav")));
      int gold = game.globals().get("Gold").toint();
      game.endFrame(2.5);
      assertThat(game.globals().get("Gold").toint()).isEqualTo(gold + 25);
    }
  }
}
