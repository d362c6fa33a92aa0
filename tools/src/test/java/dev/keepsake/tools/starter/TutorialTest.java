package dev.keepsake.tools.starter;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * Follows the tutorial as a reader does. A block of Lua or a diff is about the Lua file that the
 * page named last. The words before it say whether to create that file, add to it, or only look.
 */
@DisabledOnOs(OS.WINDOWS)
final class TutorialTest {
  private static final Pattern PROSE_AND_BLOCK = Pattern.compile("(?s)(.*?)```([a-z ]+)\n(.*?)```");
  private static final Pattern INPUT_AND_OUTPUT =
      Pattern.compile("(?m)^([$>]) (.*)\n((?:(?![$>] ).*\n)*)");
  private static final Pattern LUA_FILE = Pattern.compile("`([\\w/]+\\.lua)`");

  @Test
  @Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void eachStepPrintsWhatThePageShows(@TempDir Path home) throws Exception {
    String page = Files.readString(Path.of("../docs/tutorial.md"));
    String file = "";
    try (TerminalWindow terminal = new TerminalWindow(home)) {
      for (MatchResult step : PROSE_AND_BLOCK.matcher(page).results().toList()) {
        String prose = step.group(1);
        String block = step.group(3);
        file = LUA_FILE.matcher(prose).results().map(it -> it.group(1)).reduce(file, (a, b) -> b);
        switch (step.group(2)) {
          case "console" -> type(terminal, block);
          case "diff" -> patch(terminal.folder().resolve(file), block);
          case "lua fragment" -> follow(prose, file, terminal.folder().resolve(file), block);
          default -> assertThat(block).as("the only block that is not run").contains("export PATH");
        }
      }
    }
    assertThat(home.resolve("mine/releases/1/saves/first.sav")).exists();
  }

  private static void type(TerminalWindow terminal, String block) throws Exception {
    for (MatchResult line : INPUT_AND_OUTPUT.matcher(block).results().toList()) {
      String typed = line.group(2);
      String printed = line.group(1).equals("$") ? terminal.shell(typed) : terminal.lua(typed);
      assertThat(printed).as(typed).isEqualTo(line.group(3));
    }
  }

  private static void follow(String prose, String name, Path file, String lua) throws IOException {
    if (prose.contains("Create `" + name + "`")) {
      Files.writeString(file, lua, StandardOpenOption.CREATE_NEW);
    } else if (prose.contains("the end of `" + name + "`")) {
      Files.writeString(file, "\n" + lua, StandardOpenOption.APPEND);
    } else {
      assertThat(Files.readString(file)).contains(lua);
    }
  }

  private static void patch(Path file, String diff) throws IOException {
    List<String> lines = diff.lines().toList();
    String text = Files.readString(file);
    assertThat(text).containsOnlyOnce(without("+", lines));
    Files.writeString(file, text.replace(without("+", lines), without("-", lines)));
  }

  private static String without(String mark, List<String> diff) {
    return diff.stream()
        .filter(line -> !line.startsWith(mark))
        .map(line -> line.substring(1) + "\n")
        .collect(Collectors.joining());
  }
}
