package dev.keepsake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.luaj.vm2.Globals;
import org.luaj.vm2.lib.jse.JsePlatform;
import org.luaj.vm2.luajc.LuaJC;

/** In each way that a game may be shipped, {@code build()} works or says what to do. */
final class SetUpTest {
  @TempDir Path folder;
  private final List<String> classPath = new ArrayList<>();

  /** Runs in a JVM of its own. */
  static final class Game {
    public static void main(String[] arguments) {
      Keepsake game;
      try {
        game = Keepsake.builder().scriptsFromClasspath("lua").build();
      } catch (KeepsakeException e) {
        System.out.print("build: " + e.getMessage());
        return;
      }
      try (game) {
        game.newGame();
        game.load(game.saveToBytes());
        System.out.print("saved and loaded");
      }
    }

    private Game() {}
  }

  @BeforeEach
  void packScripts() throws IOException {
    Path jar = folder.resolve("game.jar");
    try (FileSystem zip = FileSystems.newFileSystem(jar, Map.of("create", "true"))) {
      Files.writeString(Files.createDirectory(zip.getPath("/lua")).resolve("main.lua"), "");
    }
    classPath.addAll(List.of(jar.toString(), System.getProperty("java.class.path")));
  }

  private String launch(String... options) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(options));
    command.addAll(List.of("-cp", String.join(File.pathSeparator, classPath)));
    command.add(Game.class.getName());
    Process java =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    return new String(java.getInputStream().readAllBytes(), UTF_8);
  }

  private void putFirst(String jar) throws IOException {
    classPath.add(0, Path.of("target/older-libraries", jar).toRealPath().toString());
  }

  @ParameterizedTest
  @CsvSource({
    "zstd-jni-1.5.7-12.jar, com.github.luben:zstd-jni, 1.5.7-13",
    "protobuf-java-3.25.5.jar, com.google.protobuf:protobuf-java, 4.36.2",
    "protobuf-java-4.36.1.jar, com.google.protobuf:protobuf-java, 4.36.2"
  })
  void aLibraryThatIsTooOldIsNamedWithTheLowestVersionThatWorks(
      String jar, String artifact, String lowest) throws IOException {
    putFirst(jar);
    assertThat(launch())
        .contains("build: Cannot start: the class path has no " + artifact)
        .contains("Depend on " + artifact + ":" + lowest + " or later");
    assertThat(Path.of("../docs/embedding.md")).content(UTF_8).contains(lowest);
  }

  /** The lowest protobuf is the one that all other tests use. */
  @Test
  void theLowestZstdWorks() throws IOException {
    putFirst("zstd-jni-1.5.7-13.jar");
    assertThat(launch()).endsWith("saved and loaded");
  }

  @Test
  void anUnusableTemporaryFolderIsNamedWithARemedyThatWorks() throws IOException {
    Path missing = folder.resolve("missing");
    String unusable = "-Djava.io.tmpdir=" + missing;
    assertThat(launch(unusable))
        .contains("build: Cannot start", "temporary folder " + missing, "-DZstdTempFolder=");
    Path other = Files.createDirectory(folder.resolve("other"));
    assertThat(launch(unusable, "-DZstdTempFolder=" + other)).endsWith("saved and loaded");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "java.base | lacks the module java.logging",
        "java.logging | lacks the module jdk.zipfs",
        "java.logging,jdk.unsupported,jdk.zipfs | saved and loaded"
      })
  void aSmallRuntimeWorksOrNamesTheModuleThatItLacks(String modules, String printed)
      throws IOException {
    assertThat(launch("--limit-modules", modules)).contains(printed);
  }

  @Test
  void aCompilerThatTheScriptsDoNotUseIsReported() {
    List<Notice> notices = new ArrayList<>();
    MemoryScripts.game("").globals(JsePlatform.standardGlobals()).build().close();
    Globals globals = JsePlatform.standardGlobals();
    LuaJC.install(globals);
    MemoryScripts.game("").globals(globals).notices(notices::add).build().close();
    MemoryScripts.game("")
        .beforeScripts(game -> LuaJC.install(game.globals()))
        .notices(notices::add)
        .build()
        .close();
    assertThat(notices).hasSize(2).allMatch(notice -> notice.message().contains("LuaJC"));
  }
}
