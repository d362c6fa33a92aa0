package dev.keepsake.data;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test an empty game. */
abstract class GameTest {
  Game game;

  @BeforeEach
  void createGame(@TempDir Path folder) throws IOException {
    game = new Game(Files.createDirectory(folder.resolve("game")));
  }

  static void refused(Runnable action, String message) {
    assertThatThrownBy(action::run).isInstanceOf(DataException.class).hasMessage(message);
  }
}
