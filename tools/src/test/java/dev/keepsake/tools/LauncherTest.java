package dev.keepsake.tools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keepsake.tools.Shell.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the launcher in a checkout whose Java and Maven are scripts. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
  private static final String BUILDING = "Building keepsake...\n";

  @TempDir Path folder;
  private Path root;

  @BeforeEach
  void checkOut() throws IOException {
    root = folder.resolve("check out");
    Path launcher = write("keepsake", Files.readString(Path.of("../keepsake")));
    Files.createSymbolicLink(folder.resolve("link"), launcher);
    write("pom.xml", "");
    write("tools/pom.xml", "");
    write("tools/src/main/Main.java", "");
    write("jdk/release", "JAVA_VERSION=\"17.0.1\"");
    write("jdk/bin/java", "#!/bin/bash\necho \"${@: -1} $(locale charmap)\"");
    write(
        "jdk/bin/mvn",
        "#!/bin/bash\necho noise; sleep 0.2; touch tools/target/keepsake.jar; [ ! -e broken ]");
  }

  private Path write(String name, String text) throws IOException {
    Path file = root.resolve(name);
    Files.createDirectories(file.getParent());
    assertThat(Files.writeString(file, text).toFile().setExecutable(true)).isTrue();
    return file;
  }

  private Process start() throws IOException {
    ProcessBuilder launcher = new ProcessBuilder("./link", "two words").directory(folder.toFile());
    launcher.environment().put("JAVA_HOME", root + "/jdk");
    launcher.environment().put("PATH", root + "/jdk/bin:" + System.getenv("PATH"));
    launcher.environment().put("LC_ALL", "C");
    return launcher.start();
  }

  private static Result result(Process process) throws Exception {
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Result(
        process.waitFor(), out, new String(process.getErrorStream().readAllBytes(), UTF_8));
  }

  @Test
  void buildsOnceForTwoAndAgainAfterAChange() throws Exception {
    Process first = start();
    Process second = start();
    assertThat(List.of(result(first), result(second)))
        .containsExactlyInAnyOrder(
            new Result(0, "two words UTF-8\n", BUILDING), new Result(0, "two words UTF-8\n", ""));
    Files.setLastModifiedTime(
        root.resolve("tools/src/main/Main.java"), FileTime.from(Instant.now().plusSeconds(5)));
    assertThat(result(start()).err()).isEqualTo(BUILDING);
  }

  @Test
  void neverRunsWhatAFailedBuildLeft() throws Exception {
    write("broken", "");
    Result failed =
        new Result(
            1,
            "",
            BUILDING + "noise\nKeepsake could not be built. The output of Maven is above.\n");
    assertThat(result(start())).isEqualTo(failed);
    assertThat(result(start())).isEqualTo(failed);
  }

  @Test
  void refusesAnOldJava() throws Exception {
    write("jdk/release", "JAVA_VERSION=\"1.8.0_402\"");
    assertThat(result(start()).err())
        .isEqualTo(
            "Keepsake needs Java 17 or later, and %s/jdk/bin/java is version 8.\nInstall a JDK of version 17 or later, or point JAVA_HOME at one.\n",
            root);
  }
}
