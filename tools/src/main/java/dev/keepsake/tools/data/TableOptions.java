package dev.keepsake.tools.data;

import static java.util.Objects.requireNonNull;

import dev.keepsake.KeepsakeException;
import dev.keepsake.data.DataAssets;
import dev.keepsake.data.Problem;
import dev.keepsake.data.TableRef;
import dev.keepsake.files.SafeFiles;
import dev.keepsake.spi.FolderScripts;
import dev.keepsake.tools.common.GameOptions;
import dev.keepsake.tools.common.Terminal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Names a data table, and the game that has its type. */
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class TableOptions {
  private static final String EXTENSION = ".aetable";

  @Parameters(paramLabel = "TABLE.aetable", description = "The table. Its CSV file is beside it.")
  Path table;

  @Option(
      names = "--game",
      paramLabel = "DIR",
      description = "The game. The default is the nearest folder above with a main.lua.")
  @Nullable Path game;

  @Mixin GameOptions games;

  @Spec(Spec.Target.MIXEE)
  CommandSpec spec;

  /** The CSV file, as the user would write its path. */
  Path csv() {
    return table.resolveSibling(withoutExtension(String.valueOf(table.getFileName())) + ".csv");
  }

  TableRef<?> open() throws IOException {
    if (!table.toString().toLowerCase(Locale.ROOT).endsWith(EXTENSION)) {
      throw new ParameterException(
          spec.commandLine(), table + " is not a data table. Give the " + EXTENSION + " file.");
    }
    Path file = table.toRealPath();
    Path scripts = game == null ? nearestGame(file) : game;
    GameData data = GameData.load(games.boot(scripts));
    // The error may be the very row that an import is about to add.
    for (Problem problem : data.scriptProblems()) {
      spec.commandLine().getErr().println("warning: " + Terminal.line(problem.toString()));
    }
    Path folder = new FolderScripts(scripts, List.of()).folder().toRealPath();
    DataAssets assets = data.assets();
    if (!file.startsWith(folder)) {
      folder = requireNonNull(file.getParent());
      assets = DataAssets.open(folder);
      data.assets().types().forEach(assets::declare);
    }
    String path = folder.relativize(file).toString();
    return assets.table(withoutExtension(path.replace(file.getFileSystem().getSeparator(), "/")));
  }

  private static String withoutExtension(String name) {
    return name.substring(0, name.length() - EXTENSION.length());
  }

  private Path nearestGame(Path file) {
    for (String mark : List.of("main.lua", DataAssets.SCHEMA_FILE)) {
      for (Path folder = file.getParent(); folder != null; folder = folder.getParent()) {
        if (SafeFiles.isFile(folder.resolve(mark))) {
          return folder;
        }
      }
    }
    throw new KeepsakeException(
        "No folder above %s has a main.lua, so its type is unknown.\nName the game with --game."
            .formatted(table));
  }
}
