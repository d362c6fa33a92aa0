package dev.keepsake.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.keepsake.Keepsake;
import dev.keepsake.Notice;
import example.Harbour;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Keeps the docs true. A Lua block that cannot run by itself is fenced as "lua fragment". */
final class ManualTest {
  @TempDir Path folder;

  @TestFactory
  List<DynamicTest> luaBlocksRunWithNoErrorOrWarning() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    for (Page page : Page.all()) {
      for (String block : page.blocks("lua")) {
        String name = page.file().getFileName() + ": " + block.lines().findFirst().orElseThrow();
        tests.add(dynamicTest(name, () -> assertThat(run(block)).as(name).isEmpty()));
      }
    }
    return tests;
  }

  private List<Notice> run(String script) throws IOException {
    Path game = Files.createTempDirectory(folder, "game");
    Files.writeString(game.resolve("main.lua"), script);
    List<Notice> notices = new ArrayList<>();
    Keepsake.builder()
        .scripts(game)
        .saves(game.resolve("saves"))
        .notices(notices::add)
        .build()
        .close();
    return notices;
  }

  @Test
  void theEmbeddingExampleRuns() {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    PrintStream out = System.out;
    System.setOut(new PrintStream(printed, true, UTF_8));
    try {
      Harbour.main(new String[] {folder.toString()});
    } finally {
      System.setOut(out);
    }
    assertThat(printed.toString(UTF_8).lines())
        .containsExactly(
            "Loaded [Gold, Flagship, Trades]: 125 gold, the Tern, tide 1.5",
            "Loaded the background save: 125 gold, the Tern, tide 1.5");
  }

  @Test
  void theJavaOfTheEmbeddingPagesIsTheExamples() throws IOException {
    String example = sourcesIn("examples/embedding");
    for (Page page : List.of(Page.read("README.md"), Page.read("docs/embedding.md"))) {
      for (String block : page.blocks("(?:java|xml)")) {
        assertThat(example).containsIgnoringWhitespaces(block);
      }
    }
  }

  @Test
  void theCodeOfTheLibGdxPageIsWhatItsTestsRun() throws IOException {
    String tested = sourcesIn("examples/lantern") + sourcesIn("libgdx/src/test");
    assertThat(Page.read("docs/libgdx.md").blocks("(?:java|text)"))
        .isNotEmpty()
        .allSatisfy(block -> assertThat(tested).containsIgnoringWhitespaces(block));
  }

  @Test
  void theModOfTheModsPagePlays() throws IOException {
    Page page = Page.read("docs/mods.md");
    Path mod = Files.createDirectories(folder.resolve("mods/fishing"));
    Files.writeString(mod.resolve("mod.json"), page.blocks("json").get(0));
    Files.writeString(mod.resolve("main.lua"), page.blocks("lua fragment").get(0));
    Path script =
        Files.writeString(folder.resolve("game.lua"), "GameVar('Gold', 0) GameVar('Bag', {})");
    List<Notice> notices = new ArrayList<>();
    try (Keepsake game =
        Keepsake.builder()
            .scripts(script)
            .mods(folder.resolve("mods"))
            .saves(folder.resolve("saves"))
            .notices(notices::add)
            .build()) {
      game.newGame();
      game.run("Bag.rod:Cast() SaveGame('a') LoadGame('a') Bag.rod:Cast()");
      assertThat(game.run("return Mods.fishing.Score, Gold, rawget(_G, 'Score')"))
          .hasToString("(2,4,nil)");
    }
    assertThat(notices).isEmpty();
  }

  private static String sourcesIn(String folder) throws IOException {
    StringBuilder text = new StringBuilder();
    try (Stream<Path> files = Files.walk(Page.ROOT.resolve(folder))) {
      for (Path file :
          files.filter(each -> each.toString().matches(".*\\.(java|pro)|.*pom.xml")).toList()) {
        text.append(Files.readString(file));
      }
    }
    return text.toString();
  }

  @Test
  void linksLeadToFilesAndHeadings() throws IOException {
    for (Page page : Page.all()) {
      for (String link : page.matches("\\]\\((?!https?:)([^) ]+)\\)")) {
        String[] parts = link.split("#", -1);
        Path target = parts[0].isEmpty() ? page.file() : page.file().resolveSibling(parts[0]);
        assertThat(target).as("%s in %s", link, page.file()).exists();
        if (parts.length > 1) {
          assertThat(new Page(target, Files.readString(target)).matches("(?m)^#+ (.*)$"))
              .map(
                  title ->
                      title.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'))
              .as("%s in %s", link, page.file())
              .contains(parts[1]);
        }
      }
    }
  }
}
