package dev.keepsake.tools.editor;

import dev.keepsake.qa.spi.GameBoot;
import dev.keepsake.tools.common.GameOptions;
import dev.keepsake.tools.common.Terminal;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Writes the stubs of Keepsake and of one game. */
@Command(
    name = "stubs",
    description = "Write the types that give an editor completion and checks for a game's Lua.",
    footer = {
      "",
      "Examples:",
      "  keepsake stubs mygame",
      "  keepsake stubs game --to .",
      "  keepsake stubs assets/scripts --classpath 'target/classes:lib/*'"
    })
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class StubsCommand implements Callable<Integer> {
  @Parameters(paramLabel = "GAME", description = GameOptions.GAME)
  Path game;

  @Option(
      names = "--to",
      paramLabel = "DIR",
      description =
          "The folder that you open in the editor. The default is the game's own, or that of the Maven or Gradle project which packs it.")
  @Nullable Path to;

  @Mixin GameOptions games;
  @Spec CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    PrintWriter out = spec.commandLine().getOut();
    PrintWriter err = spec.commandLine().getErr();
    GameBoot boot = games.boot(game);
    Workspace workspace = Workspace.of(boot, to);
    Map<String, String> files = new LinkedHashMap<>(KeepsakeStubs.files());
    files.putAll(GameStubs.files(boot, text -> err.println("warning: " + Terminal.lines(text))));
    out.println(Terminal.line("Wrote the stubs to " + workspace.writeStubs(files) + "."));

    Path existing = workspace.settingsFile().orElse(null);
    if (existing == null) {
      out.println(
          Terminal.line(
              "Wrote " + workspace.writeSettings() + ". Open its folder in your editor."));
    } else if (!Workspace.leadsToStubs(existing)) {
      out.println(Terminal.line(existing + " is yours, and was left alone. Add these to it:"));
      out.print(workspace.settings());
    }
    return 0;
  }
}
