package dev.keepsake.tools.starter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.keepsake.tools.Main;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The tutorial's test plays the Lua project, and Lantern's NewProjectIT the libGDX one. */
final class NewCommandTest {
  @TempDir Path folder;

  private static String run(int status, String... args) {
    StringWriter printed = new StringWriter();
    PrintWriter both = new PrintWriter(printed);
    assertThat(Main.run(both, both, args)).as("%s", printed).isEqualTo(status);
    return printed.toString().replace("\r\n", "\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          My Game 2        | My Game 2    | my-game-2    | mygame2
          émile's          | émile's      | emiles       | emiles
          e\u0301mile’s    | émile’s      | emiles       | emiles
          Straße_2.0!      | Straße_2.0!  | strasse-2-0  | strasse20
          2048             | 2048         | 2048         | game2048
          New              | New          | new          | gamenew
          null             | null         | null         | gamenull
          灯台             | 灯台         | game         | game
          " a\tb "         | a b          | a-b          | ab
          " "              | Game         | game         | game
          """)
  void anyFolderGivesValidNames(String name, String title, String artifact, String word) {
    assertThat(Names.of(name)).isEqualTo(new Names(title, artifact, "com.example." + word));
  }

  @Test
  void aTitleStaysText() {
    Map<String, String> files =
        new Templates(Names.of("\"A\" \\u0022 $1 {{version}} <b>"), "9.8").gdxProject();
    assertThat(files.get("src/main/java/com/example/au00221versionb/Main.java"))
        .contains("setTitle(\"\\\"A\\\" \\\\u0022 $1 {{version}} <b>\");");
    assertThat(files.get("README.md")).startsWith("# \"A\" \\\\u0022 \\$1 {{version}} \\<b\\>\n");
  }

  @Test
  void aTitleThatCannotNameTheSavesIsRefused() {
    assertThatThrownBy(new Templates(Names.of("灯".repeat(40)), "9.8")::gdxProject)
        .hasMessageContaining("is too long, so it cannot name a folder");
  }

  @Test
  void bothBuildsHaveThisKeepsakeAndTheLibrariesThatItIsTestedWith() throws IOException {
    String ours = Files.readString(Path.of("../pom.xml"));
    String gdx = ours.replaceFirst("(?s).*?<gdx.version>(.*?)<.*", "$1");
    Map<String, String> files = new Templates(Names.of("a"), "9.8").gdxProject();
    assertThat(files.get("pom.xml"))
        .contains("<keepsake.version>9.8<", "<gdx.version>" + gdx + "<");
    assertThat(files.get("build.gradle"))
        .contains("keepsakeVersion = '9.8'", "gdxVersion = '" + gdx + "'");
  }

  @Test
  void aFreshRepositoryCountsAsEmpty() throws IOException {
    Files.createDirectory(folder.resolve(".git"));
    run(0, "new", folder.toString());
    assertThat(folder.resolve("game/main.lua")).exists();
  }

  @Test
  void aFolderInUseIsLeftAlone() throws IOException {
    Path notes = Files.writeString(folder.resolve("README.md"), "mine");
    assertThat(run(1, "new", folder.toString()))
        .isEqualTo(
            "Cannot make a project in %s: the folder is not empty. It holds README.md.\nGive a new or empty folder.\n",
            folder);
    assertThat(notes).hasContent("mine");
    assertThat(folder.toFile().list()).hasSize(1);
  }

  @Test
  void aFileInTheWayIsNamed() throws IOException {
    Path file = Files.writeString(folder.resolve("game"), "mine");
    for (Path wanted : new Path[] {file, file.resolve("below/it")}) {
      assertThat(run(1, "new", wanted.toString()))
          .isEqualTo(
              "Cannot make a project in %s: the file %s is in the way.\nMove it, or give another folder.\n",
              wanted, file);
    }
    assertThat(file).hasContent("mine");
  }

  @Test
  void aPathThatJavaCannotBuildInIsRefused() {
    Path wanted = folder.resolve("Tides" + File.pathSeparator + " Part 2");
    assertThat(run(1, "new", "--gdx", wanted.toString())).contains("parts of a class path");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aLackOfPermissionIsNamed() {
    folder.toFile().setWritable(false);
    assumeFalse(Files.isWritable(folder), "This user can write anywhere.");
    assertThat(run(1, "new", folder.resolve("game").toString())).contains("permission denied");
  }

  @Test
  void aFailureHalfwayRemovesOnlyWhatWasWritten() throws IOException {
    ProjectFolder project = ProjectFolder.unused(folder);
    Path late = Files.writeString(folder.resolve("z"), "mine");
    assertThatThrownBy(() -> project.write(new TreeMap<>(Map.of("a/b/c", "ours", "z", "ours"))))
        .hasMessageContaining("Cannot make a project");
    assertThat(folder.toFile().list()).containsExactly("z");
    assertThat(late).hasContent("mine");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void theNextStepsWorkAsPrinted() throws Exception {
    try (TerminalWindow terminal = new TerminalWindow(folder)) {
      String steps = run(0, "new", folder.resolve("it's $HOME").toString());
      String cd = steps.lines().filter(line -> line.startsWith("  cd ")).findFirst().orElseThrow();
      assertThat(terminal.shell(cd + " && ./check-saves.sh --tries 5")).contains("No fault found");
      assertThat(terminal.status()).isZero();

      Path script = folder.resolve("it's $HOME/game/main.lua");
      Files.writeString(
          script, Files.readString(script).replace("GameVar(\"Depth\", 0)", "Depth = 0"));
      assertThat(terminal.shell(cd + " && ./check-saves.sh --tries 5")).contains("error[", "Depth");
      assertThat(terminal.status()).isOne();
    }
  }
}
