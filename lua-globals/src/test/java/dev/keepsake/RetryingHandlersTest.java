package dev.keepsake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.SlotInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Handlers that start another save each time that they hear of one. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
final class RetryingHandlersTest {
  @TempDir Path folder;
  private final List<Notice> notices = new ArrayList<>();

  private Keepsake start(String script, Path saves) {
    Keepsake game =
        Keepsake.builder()
            .scripts(new MemoryScripts(script))
            .saves(saves)
            .notices(notices::add)
            .build();
    game.newGame();
    return game;
  }

  @ParameterizedTest
  @ValueSource(strings = {"SaveGameAsync(slot)", "SaveGame(slot)", "SaveGameAsync(slot):Wait()"})
  void aGameThatRetriesForEverStillCloses(String retry) throws IOException {
    Path unusable = Files.createFile(folder.resolve("file")).resolve("saves");
    try (Keepsake game = start("function OnMsg.SaveGameFailed(slot) " + retry + " end", unusable)) {
      game.run("SaveGameAsync('a')");
    }
    assertThat(notices)
        .hasSizeBetween(5, 20)
        .anyMatch(notice -> notice.kind() == Notice.Kind.SAVE_FAILED);
  }

  @Test
  void everySaveThatAHandlerStartsWhileClosingLands() {
    try (Keepsake game =
        start("function OnMsg.SaveGameDone(slot) SaveGameAsync(slot .. 'a') end", folder)) {
      game.run("SaveGameAsync('a')");
    }
    assertThat(SaveStore.folder(folder).list())
        .extracting(SlotInfo::slot)
        .containsExactlyInAnyOrder("a", "aa", "aaa", "aaaa", "aaaaa");
  }
}
