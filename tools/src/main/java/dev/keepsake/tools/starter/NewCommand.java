package dev.keepsake.tools.starter;

import dev.keepsake.KeepsakeException;
import dev.keepsake.tools.common.Terminal;
import java.io.File;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Writes a new project, and says how to run it. */
@Command(
    name = "new",
    description = "Start a project: a small game that runs, and a check of its saves for CI.",
    footer = {"", "Examples:", "  keepsake new mine", "  keepsake new --gdx \"My Game\""})
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class NewCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "DIR",
      description = "A new or empty folder. The game is named after it.")
  Path folder;

  @Option(names = "--gdx", description = "Make a libGDX game, for Maven and Gradle.")
  boolean gdx;

  @Spec CommandSpec spec;

  private final String version;

  /** Makes the command, whose projects depend on that version of Keepsake. */
  public NewCommand(String version) {
    this.version = version;
  }

  @Override
  public Integer call() {
    Path root = folder.toAbsolutePath().normalize();
    if (gdx && root.toString().contains(File.pathSeparator)) {
      throw new KeepsakeException(
          "Java cannot build a project in %s, since \"%s\" separates the parts of a class path.\nGive a path without it. The window's title can be changed afterwards."
              .formatted(root, File.pathSeparator));
    }
    ProjectFolder project = ProjectFolder.unused(root);
    Names names = Names.of(String.valueOf(root.getFileName()));
    Templates templates = new Templates(names, version);
    Map<String, String> files = gdx ? templates.gdxProject() : templates.luaProject();
    project.write(files);

    PrintWriter out = spec.commandLine().getOut();
    out.println(Terminal.line("Made the game \"" + names.title() + "\". Next:"));
    out.println();
    if (!root.equals(Path.of("").toAbsolutePath())) {
      out.println(Terminal.line("  cd " + shellWord(folder.normalize().toString())));
    }
    templates.fill(gdx ? "gdx/next-steps" : "lua/next-steps").lines().forEach(out::println);
    return 0;
  }

  /** Prefers double quotes, which Windows reads too. */
  private static String shellWord(String path) {
    String word = path.startsWith("-") ? "./" + path : path;
    if (word.matches("[\\w./-]+")) {
      return word;
    }
    return word.matches("(?s).*([\"$`!]|\\\\\\\\|\\\\\\z).*")
        ? "'" + word.replace("'", "'\\''") + "'"
        : '"' + word + '"';
  }
}
