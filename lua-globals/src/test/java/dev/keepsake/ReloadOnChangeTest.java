package dev.keepsake;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
final class ReloadOnChangeTest {
  @TempDir Path scripts;
  @TempDir Path data;

  private static void playUntil(Keepsake game, BooleanSupplier done) throws InterruptedException {
    while (!done.getAsBoolean()) {
      Thread.sleep(5);
      game.endFrame(0);
    }
  }

  @Test
  void aBrokenEditIsReportedOnceAndTheNextIsTaken() throws Exception {
    Files.writeString(scripts.resolve("main.lua"), "GameVar('Gold', 1) Price = require 'price'");
    Path price = Files.writeString(scripts.resolve("price.lua"), "return 5");
    List<Notice> notices = new ArrayList<>();
    try (Keepsake game = Keepsake.builder().scripts(scripts).notices(notices::add).build()) {
      assertThat(game.reloadOnChange(true)).isTrue();
      game.run("NewGame() Gold = 7");

      Files.writeString(price, "return return");
      playUntil(game, () -> !notices.isEmpty());
      assertThat(game.globals().get("Price").toint()).isEqualTo(5);

      Files.writeString(price, "return 60");
      playUntil(game, () -> game.globals().get("Price").toint() == 60);
      assertThat(game.globals().get("Gold").toint()).isEqualTo(7);
      assertThat(notices).hasSize(1);
      assertThat(notices.get(0).message()).contains("price.lua:1", "The game goes on");
      assertThat(game.reloadOnChange(false)).isFalse();
    }
  }

  @Test
  void aDataFolderIsWatchedWhereverTheScriptsAre() throws Exception {
    String asset = "data version=1 type=\"Ship\" { speed=%d }";
    Path file = Files.writeString(data.resolve("tern.aedata"), asset.formatted(1));
    KeepsakeBuilder builder = MemoryScripts.game("DataType('Ship', { { 'speed', 'int' } })");
    try (Keepsake game = builder.dataFolder(data).build()) {
      assertThat(game.reloadOnChange(true)).isTrue();
      Files.writeString(file, asset.formatted(22));
      playUntil(game, () -> game.run("return data.asset('tern').speed").toint(1) == 22);
    }
  }

  @Test
  void aJarAnArchiveAndAClosedGameAreNotWatched() throws IOException {
    try (FileSystem jar =
        FileSystems.newFileSystem(data.resolve("a.jar"), Map.of("create", "true"))) {
      Files.writeString(jar.getPath("/main.lua"), "");
      try (Keepsake zipped = Keepsake.builder().scripts(jar.getPath("/")).build();
          Keepsake archived = MemoryScripts.game("").build()) {
        assertThat(zipped.reloadOnChange(true)).isFalse();
        assertThat(archived.reloadOnChange(true)).isFalse();
      }
    }
    Keepsake closed = MemoryScripts.game("").dataFolder(data).build();
    closed.close();
    assertThat(closed.reloadOnChange(true)).isFalse();
  }
}
