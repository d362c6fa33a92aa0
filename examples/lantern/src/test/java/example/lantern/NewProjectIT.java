package example.lantern;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keepsake.format.SaveView;
import dev.keepsake.persistence.SaveStore;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compiles and plays what {@code keepsake new --gdx} makes. It is beside Lantern because it needs
 * the same libraries and the same desktop.
 */
@Timeout(180)
@EnabledOnOs(OS.LINUX)
final class NewProjectIT {
  private static final Path KEEPSAKE = Path.of("../../tools/target/keepsake.jar").toAbsolutePath();

  /** The desktop looks for a window with Lantern in its title. */
  private static final String TITLE = "Ann's Lantern 2";

  @TempDir static Path home;
  private static Path project;
  private static Path jar;

  @BeforeAll
  static void makeAndCompile() throws Exception {
    Desktop.require(Files.exists(KEEPSAKE), "the command's jar, from the tools module");
    project = home.resolve(TITLE);
    keepsake("new", "--gdx", project.toString());

    Path classes = Files.createDirectory(home.resolve("classes"));
    List<Path> classPath =
        new ArrayList<>(
            List.of(classes, project.resolve("assets"), project.resolve("src/main/resources")));
    Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .map(Path::of)
        .filter(entry -> !entry.startsWith(Path.of("target").toAbsolutePath()))
        .forEach(classPath::add);
    compile("src/main/java", classPath, classes);
    // The command's jar has the QA kit in it.
    compile("src/test/java", Stream.concat(classPath.stream(), Stream.of(KEEPSAKE)).toList(), home);
    jar = launcher(classPath);
  }

  private static String keepsake(String... arguments) throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> words =
        new ArrayList<>(List.of(java, "-XX:TieredStopAtLevel=1", "-jar", KEEPSAKE.toString()));
    words.addAll(List.of(arguments));
    Process process = new ProcessBuilder(words).redirectErrorStream(true).start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(printed).isZero();
    return printed;
  }

  private static void compile(String sources, List<Path> classPath, Path to) throws IOException {
    String path = classPath.stream().map(Path::toString).collect(Collectors.joining(":"));
    List<String> words = new ArrayList<>(List.of("-proc:none", "-cp", path, "-d", to.toString()));
    try (Stream<Path> files = Files.walk(project.resolve(sources))) {
      files.filter(Files::isRegularFile).forEach(file -> words.add(file.toString()));
    }
    StringWriter errors = new StringWriter();
    PrintWriter out = new PrintWriter(errors, true);
    int status =
        ToolProvider.findFirst("javac").orElseThrow().run(out, out, words.toArray(String[]::new));
    assertThat(status).as("%s", errors).isZero();
  }

  /** An empty jar that names the class path, and the main class that the project's pom gives. */
  private static Path launcher(List<Path> classPath) throws IOException {
    Manifest manifest = new Manifest();
    Attributes attributes = manifest.getMainAttributes();
    attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
    attributes.put(Attributes.Name.MAIN_CLASS, firstIn(project.resolve("pom.xml"), "main.class"));
    attributes.put(
        Attributes.Name.CLASS_PATH,
        classPath.stream().map(it -> it.toUri().toString()).collect(Collectors.joining(" ")));
    Path file = home.resolve("game.jar");
    new JarOutputStream(Files.newOutputStream(file), manifest).close();
    return file;
  }

  private static String firstIn(Path pom, String element) throws IOException {
    return Files.readString(pom).replaceFirst("(?s).*?<" + element + ">(.*?)<.*", "$1");
  }

  @Test
  void itDependsOnThisVersion() throws IOException {
    assertThat(firstIn(project.resolve("pom.xml"), "keepsake.version"))
        .isEqualTo(firstIn(Path.of("../../pom.xml"), "version"));
  }

  @Test
  void itsPlayFilePassesTheChecks() throws Exception {
    String play = project.resolve("play.lua").toString();
    assertThat(keepsake("compat", jar.toString(), "--play", play, "--tries", "10"))
        .containsPattern("Same future +passed")
        .contains("No fault found");
  }

  @Test
  void itPlaysSavesAndReloads() throws Exception {
    SaveStore saves = SaveStore.folder(home.resolve(".local/share/" + TITLE + "/saves"));
    Path script = project.resolve("assets/scripts/main.lua");
    try (Desktop desktop = new Desktop(home)) {
      desktop.launch(jar, project.resolve("assets"));
      desktop.type("keydown Right");
      saveUntil(desktop, saves, "Goal", "Now reach");
      desktop.type("keyup Right key Escape");
      desktop.awaitExit();
      String playthrough = saves.list().get(0).header().playthrough();

      desktop.launch(jar, project.resolve("assets"));
      desktop.await(() -> desktop.count(0x87ceeb) > 100); // The hero is drawn.
      Files.writeString(script, Files.readString(script) + "GameVar('Motto', 'Edited')\n");
      saveUntil(desktop, saves, "Motto", "Edited");
      assertThat(saves.list().get(0).header().playthrough()).isEqualTo(playthrough);
      assertThat(desktop.output()).doesNotContain("[Keepsake]");
    }
  }

  private static void saveUntil(Desktop desktop, SaveStore saves, String variable, String text)
      throws Exception {
    desktop.await(
        () -> {
          desktop.type("key F5");
          return saves.list().stream()
              .limit(1)
              .flatMap(newest -> SaveView.of(saves.read(newest.slot())).entries().stream())
              .anyMatch(it -> it.path().equals(variable) && it.value().toString().contains(text));
        });
  }
}
