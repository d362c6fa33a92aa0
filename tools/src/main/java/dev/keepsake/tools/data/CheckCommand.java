package dev.keepsake.tools.data;

import dev.keepsake.data.Problem;
import dev.keepsake.format.text.JsonOut;
import dev.keepsake.tools.common.GameOptions;
import dev.keepsake.tools.common.Terminal;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "check",
    description = "List the problems in a game's scripts and data assets. Exits with 1 if any.",
    footer = {"", "Examples:", "  keepsake check mygame", "  keepsake check mygame --json"})
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class CheckCommand implements Callable<Integer> {
  @Parameters(paramLabel = "GAME", description = GameOptions.GAME)
  Path game;

  @Option(names = "--json", description = "Print the problems as JSON.")
  boolean json;

  @Mixin GameOptions games;
  @Spec CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    List<Problem> problems = GameData.load(games.boot(game)).problems();
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      try (JsonOut list = new JsonOut(out)) {
        list.value(problems.stream().map(CheckCommand::fields).toList());
      }
    } else if (problems.isEmpty()) {
      out.println("No problems.");
    } else {
      problems.forEach(problem -> out.println(Terminal.line(problem.toString())));
    }
    return problems.isEmpty() ? 0 : 1;
  }

  private static Map<String, Object> fields(Problem problem) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("file", problem.file());
    fields.put("line", problem.line());
    fields.put("column", problem.column());
    fields.put("message", problem.message());
    fields.put("blocksPlay", problem.blocksPlay());
    return fields;
  }
}
