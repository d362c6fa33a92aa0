package dev.keepsake.tools;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the examples of the manual, in order, and compares what they print. */
class CommandPageTest {
  @Test
  void theExamplesPrintWhatThePageShows(@TempDir Path folder) throws IOException {
    Shell shell = new Shell(folder);
    shell.save("quick", "125", "-40", ", \"rope\"", "", "18:00", "17:30");
    shell.save("quick");
    shell.save(
        "harbour", "125", "-5", "18:00", "09:15", "\"kind\": \"quick\"", "\"kind\": \"manual\"");
    String page = Files.readString(Path.of("../docs/command.md"));
    var examples =
        Pattern.compile("(?ms)^\\$ keepsake (.*?)\n(.*?)(?=^\\$ |^```)")
            .matcher(page)
            .results()
            .toList();
    assertThat(examples).hasSizeGreaterThan(10);
    for (var example : examples) {
      String[] line = example.group(1).split(" > ", -1);
      String[] args =
          Pattern.compile("'[^']*'|\\S+")
              .matcher(line[0])
              .results()
              .map(word -> word.group().replace("'", ""))
              .map(word -> word.endsWith(".json") ? shell.file(word) : word)
              .toArray(String[]::new);
      Shell.Result result = shell.run(args);
      assertThat(result.err()).isEmpty();
      if (line.length > 1) {
        Files.writeString(folder.resolve(line[1]), result.out());
      } else {
        assertThat(result.out().replace(folder + File.separator, "")).isEqualTo(example.group(2));
      }
    }
  }

  @Test
  void theJavaGameOfThePageStartsAndIsShown(@TempDir Path folder) throws IOException {
    String page = Files.readString(Path.of("../docs/command.md"));
    String provider = page.split("```java\n", -1)[1].split("```", -1)[0];
    JavaGame game =
        new JavaGame(folder)
            .build(
                "GameVar('Flagship', luajava.newInstance('harbour.Ship'))",
                provider,
                JavaGame.SHIP);
    Shell shell = new Shell(folder);
    shell.ok("run", game.jar().toString(), "-e", "NewGame() SaveGame('quick')");
    assertThat(page).contains("```text\n" + shell.ok("show", "quick", "Flagship") + "```");
  }

  @Test
  void theFormatPagesJsonImports(@TempDir Path folder) throws IOException {
    Shell shell = new Shell(folder);
    String json = Files.readString(Path.of("../docs/format.md")).split("```(json)?\n", -1)[1];
    shell.ok("import", Files.writeString(folder.resolve("page.json"), json).toString(), "page");
    assertThat(shell.ok("show", "page", "Leader.<metatable>")).isEqualTo("<table Unit>\n");
  }
}
