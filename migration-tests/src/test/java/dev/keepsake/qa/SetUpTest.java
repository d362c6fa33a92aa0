package dev.keepsake.qa;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keepsake.Keepsake;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The kit works with the oldest JUnit that the docs name, which the build fetches. */
final class SetUpTest {
  /** A game's test, which runs in a JVM of its own. Its patch drops a variable. */
  static final class GamesTest {
    @TestFactory
    Stream<DynamicTest> oldSavesKeepWorking() {
      return Compatibility.of(() -> Keepsake.builder().scripts(Path.of("new.lua")))
          .from(Path.of("old.lua"))
          .tries(2)
          .tests();
    }
  }

  @Test
  void theOldestJunitTellsPassedFailedAndSkippedChecks(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("old.lua"), "GameVar('Gold', 1) GameVar('Gems', 2)");
    Files.writeString(folder.resolve("new.lua"), "GameVar('Gold', 1)");
    String classPath =
        Stream.concat(
                Stream.of(Path.of("target/oldest-junit.jar").toRealPath().toString()),
                Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                    .filter(entry -> !entry.matches(".*(junit|jqwik|opentest4j)[^/\\\\]*\\.jar")))
            .collect(Collectors.joining(File.pathSeparator));
    Process junit =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                classPath,
                "org.junit.platform.console.ConsoleLauncher",
                "--select-class",
                GamesTest.class.getName())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    assertThat(new String(junit.getInputStream().readAllBytes(), UTF_8))
        .contains("error[Nothing lost]", "Gems", " 1 tests failed")
        .containsPattern(" [1-9] tests aborted")
        .containsPattern(" [1-9] tests successful");
  }
}
