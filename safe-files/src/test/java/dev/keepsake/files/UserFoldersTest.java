package dev.keepsake.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class UserFoldersTest {
  private static final Path ROOT = Path.of("/users").toAbsolutePath();
  private static final String HOME = ROOT.resolve("ada").toString();

  @ParameterizedTest
  @CsvSource({
    "Linux, ada/.local/share, xdg",
    "FreeBSD, ada/.local/share, xdg",
    "Mac OS X, ada/Library/Application Support, ada/Library/Application Support",
    "Windows 11, ada/AppData/Roaming, roaming"
  })
  void eachSystemHasItsPlace(String system, String usual, String moved) {
    Map<String, String> relative = Map.of("HOME", HOME, "XDG_DATA_HOME", "here", "APPDATA", "");
    Map<String, String> absolute =
        Map.of("HOME", HOME, "XDG_DATA_HOME", ROOT + "/xdg", "APPDATA", ROOT + "/roaming");
    Path usually = ROOT.resolve(usual).resolve("My Game");
    assertThat(UserFolders.data("My Game", system, Map.of("HOME", HOME))).isEqualTo(usually);
    assertThat(UserFolders.data("My Game", system, relative)).isEqualTo(usually);
    assertThat(UserFolders.data("My Game", system, absolute))
        .isEqualTo(ROOT.resolve(moved).resolve("My Game"));
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '"',
      value = {
        "Ada's Quest (2), Ada's Quest (2)",
        "Tides: Part 1/2, Tides%3a Part 1%2f2",
        ".., %2e%2e",
        "../up, %2e.%2fup",
        "C:\\games, C%3a%5cgames",
        "\"The End. \", The End.%20",
        "100%, 100%25",
        "$1, %241",
        "Con, %43on",
        "nul.txt, %6eul.txt",
        "Conquest, Conquest",
        "Été 🌊, %c3%89t%c3%a9 %f0%9f%8c%8a"
      })
  void anyNameIsOneFolder(String game, String folder) {
    assertThat(UserFolders.data(game, "Linux", Map.of("XDG_DATA_HOME", HOME)))
        .hasParentRaw(Path.of(HOME))
        .hasFileName(folder);
  }

  @Test
  void aNameThatCannotBeAFolderIsRefused() {
    assertThatThrownBy(() -> UserFolders.data(" ")).hasMessageContaining("is blank");
    assertThatThrownBy(() -> UserFolders.data("é".repeat(50))).hasMessageContaining("is too long");
  }
}
