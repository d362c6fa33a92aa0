package dev.keepsake.tools;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The notice in the command's jar is true to what that jar holds. */
final class ThirdPartyNoticeIT {
  private final FileSystem jar = FileSystems.newFileSystem(Path.of("target/keepsake.jar"));
  private final String notice = Files.readString(jar.getPath("META-INF/THIRD-PARTY.txt"));

  ThirdPartyNoticeIT() throws IOException {}

  @AfterEach
  void close() throws IOException {
    jar.close();
  }

  private static List<String> matches(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1)).toList();
  }

  @Test
  void itListsExactlyTheLibrariesThatAreShaded() throws IOException {
    String artifact = "(?m)^ +([\\w.-]+:[\\w.-]+)";
    List<String> shaded =
        new ArrayList<>(
            matches(artifact, Files.readString(Path.of("target/shaded-libraries.txt"))));
    // It comes inside lua-runtime's jar, and not as a dependency.
    shaded.add("org.luaj:luaj-jse");
    assertThat(matches(artifact, notice))
        .as("the libraries in src/main/shaded/THIRD-PARTY.txt")
        .containsExactlyInAnyOrderElementsOf(shaded);
  }

  @Test
  void theLicencesAreWhereItSays() {
    assertThat(matches("((?:META-INF/|LICENSE-)[\\w./-]*\\w)", notice))
        .contains("META-INF/LICENSE-luaj.txt")
        .allSatisfy(file -> assertThat(jar.getPath(file)).exists());
    assertThat(jar.getPath("META-INF/LICENSE"))
        .content()
        .contains("The Keepsake authors", "Apache License", "PostgreSQL Global Development Group");
    assertThat(jar.getPath("META-INF/LICENSE.txt")).content().contains("QOS.ch", "Checker");
  }
}
