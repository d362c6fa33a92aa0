package dev.keepsake.internal.values;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.luaj.vm2.LuaValue.NIL;

import dev.keepsake.Keepsake;
import dev.keepsake.KeepsakeException;
import dev.keepsake.spi.Lua;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.luaj.vm2.Globals;
import org.luaj.vm2.LuaValue;

/**
 * Runs the tests in a Lua file. A line {@code --- TITLE} starts a test, which has a folder of its
 * own. {@code --| file PATH} writes the lines below it, and {@code --| run} runs them in a new
 * instance of the game. What stands before the first title starts every test.
 */
public final class Scenes {
  private static final String HELPERS =
      """
      function eq(actual, expected)
        if actual ~= expected then
          error("expected " .. tostring(expected) .. ", got " .. tostring(actual), 2)
        end
      end
      -- Entity ids and the scene's own line numbers differ from run to run.
      function tidy(text)
        return (text:gsub("code:%d+", "LINE"):gsub("^LINE: ", ""):gsub("entity %d+", "entity N"))
      end
      function fails(message, fn, ...)
        local ok, problem = pcall(fn, ...)
        if ok or tidy(problem) ~= message then
          error("expected the error " .. message .. "\\ngot " .. tostring(problem), 2)
        end
      end
      """;

  private final Path folder;

  private Scenes(Path folder) {
    this.folder = folder;
  }

  public static Stream<DynamicTest> in(Class<?> owner, String resource, Path temporary)
      throws IOException {
    String[] tests;
    try (InputStream in = requireNonNull(owner.getResourceAsStream(resource))) {
      tests = new String(in.readAllBytes(), UTF_8).split("(?m)^--- ", -1);
    }
    return Arrays.stream(tests, 1, tests.length)
        .map(test -> test.split("\n", 2))
        .map(
            test ->
                DynamicTest.dynamicTest(
                    test[0],
                    () ->
                        new Scenes(Files.createTempDirectory(temporary, "game"))
                            .play(test[0], tests[0] + test[1])));
  }

  private void play(String title, String text) {
    for (String step : text.split("(?m)^--\\| ", -1)) {
      String[] parts = step.split("\n", 2);
      if (parts[0].startsWith("file ")) {
        write(parts[0].substring("file ".length()), parts[1]);
      } else if (!step.isEmpty()) {
        assertThat(parts[0]).isEqualTo("run");
        run(title, parts[1]);
      }
    }
  }

  private void run(String title, String code) {
    List<String> notices = new ArrayList<>();
    try (Keepsake game =
        Keepsake.builder()
            .allowEverything()
            .scripts(folder)
            .saves(folder.resolve("saves"))
            .notices(notice -> notices.add(notice.message()))
            .beforeScripts(each -> addHelpers(each, notices))
            .build()) {
      game.run(code);
    } catch (KeepsakeException e) {
      throw new AssertionError(title + ": " + e.getMessage(), e);
    }
    assertThat(notices).as("the notices that \"%s\" did not expect", title).isEmpty();
  }

  private void addHelpers(Keepsake game, List<String> notices) {
    game.run(HELPERS);
    Globals globals = game.globals();
    globals.set("folder", LuaValue.valueOf(folder + "/"));
    globals.set("write", Lua.procedure("write", a -> write(a.tojstring(1), a.tojstring(2))));
    globals.set(
        "notice",
        Lua.function("notice", a -> notices.isEmpty() ? NIL : LuaValue.valueOf(notices.remove(0))));
  }

  private void write(String path, String text) {
    try {
      Path file = folder.resolve(path);
      Files.createDirectories(requireNonNull(file.getParent()));
      Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
