package dev.keepsake.tools.editor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the examples of docs/editor.md. */
class EditorPageTest {
  @TempDir Path folder;

  private static List<String> blocks(String language) throws IOException {
    return Pattern.compile("(?s)```" + language + "\n(.*?)```")
        .matcher(Files.readString(Path.of("../docs/editor.md")))
        .results()
        .map(block -> block.group(1))
        .toList();
  }

  private Project game() throws IOException {
    return new Project(folder)
        .write("mygame/main.lua", blocks("lua").get(0))
        .write("mygame/fast.aedata", "data version=1 type=\"Enemy\" {}");
  }

  @Test
  void theCommandPrintsWhatThePageShows() throws IOException {
    assertThat(blocks("console"))
        .containsExactly("$ keepsake stubs mygame\n" + game().ok("stubs", "./mygame"));
  }

  @Test
  void thePlayFilePlays() throws IOException {
    Project game = game().write("play.lua", blocks("lua").get(1));
    assertThat(game.run("compat", "./mygame", "--play", "./play.lua", "--tries", "2").out())
        .containsPattern("Plays on +passed");
  }

  @Test
  void theEditorMarksTheMistakesAndNothingElse(@TempDir Path scratch) throws Exception {
    String mistakes = blocks("lua fragment").get(0);
    game()
        .write("mygame/mistakes.lua", mistakes)
        .write("mygame/play.lua", blocks("lua").get(1))
        .ok("stubs", "./mygame");
    assertThat(LanguageServer.check(folder.resolve("mygame"), scratch))
        .hasSize((int) mistakes.lines().count())
        .containsExactlyInAnyOrderElementsOf(LanguageServer.expectedIn("mistakes.lua", mistakes));
  }
}
