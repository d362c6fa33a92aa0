package dev.keepsake.internal.scripts;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class SourceFilesTest {
  @TempDir Path folder;
  private Path main;
  private SourceFiles files;

  @BeforeEach
  void watch() throws IOException {
    main = Files.writeString(folder.resolve("main.lua"), "A = 1");
    files = new SourceFiles(Map.of(folder, Integer.MAX_VALUE));
  }

  private List<Boolean> threeTakes() {
    return List.of(files.take(), files.take(), files.take());
  }

  @Test
  void aSaveInSeveralStepsIsOneChange() throws IOException {
    Files.move(main, folder.resolve("main.lua~"));
    assertThat(files.take()).isFalse();
    Files.writeString(main, "");
    assertThat(files.take()).isFalse();
    Files.writeString(main, "A = 22");
    assertThat(threeTakes()).containsExactly(false, true, false);
  }

  @Test
  void aChangeIsNotTakenIfWritingHasBegunAgain() throws IOException {
    Files.writeString(main, "A = 22");
    assertThat(List.of(files.look(), files.look())).containsExactly(false, true);
    Files.writeString(main, "");
    assertThat(files.take()).isFalse();
  }

  @Test
  void aFolderThatVanishesIsAChange() throws IOException {
    Files.delete(main);
    Files.delete(folder);
    assertThat(threeTakes()).containsExactly(false, true, false);
  }

  @ParameterizedTest
  @CsvSource({
    "ai/plans.LUA, true",
    "data/ship.aedata, true",
    "loot.aetable, true",
    "loot.aetable.meta, true",
    "main.lua~, false",
    ".#main.lua, false",
    ".git/main.lua, false",
    "saves/quick.sav, false"
  })
  void onlyScriptsAndDataCount(String name, boolean counts) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), "");
    assertThat(threeTakes()).containsExactly(false, counts, false);
  }
}
