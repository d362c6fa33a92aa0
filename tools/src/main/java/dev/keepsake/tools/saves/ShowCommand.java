package dev.keepsake.tools.saves;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveView;
import dev.keepsake.format.SavedValue;
import dev.keepsake.tools.common.TextTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "show",
    description = "Shows a save's header and variables, or one value.",
    footer = {
      "  keepsake show quick",
      "  keepsake show from-player.sav 'Colonists[3].bag'",
      "  keepsake show quick --sizes",
      "  keepsake show --profile Options.volume"
    })
final class ShowCommand extends SaveCommand {
  @Parameters(index = "0", arity = "0..1", paramLabel = "SAVE", description = SAVE)
  private @Nullable String save;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "PATH",
      description = "A value, such as Colonists[3].bag.")
  private @Nullable String path;

  @Option(
      names = "--sizes",
      description =
          "Give the bytes of each variable, or of each table and string in PATH, largest first.")
  private boolean sizes;

  @Option(
      names = "--depth",
      paramLabel = "N",
      description = "How many levels of tables to open below PATH. The default is 6.")
  private int depth = 6;

  @Mixin private GenerationOption generation = new GenerationOption();

  @Mixin private ProfileOption profile = new ProfileOption();

  @Override
  public Integer call() throws IOException {
    if (depth < 0 || depth > ValuePrinter.MAX_DEPTH) {
      throw wrongUsage("--depth must be from 0 to " + ValuePrinter.MAX_DEPTH + ".");
    }
    if (profile.given && path == null) {
      path = save;
      save = null;
    }
    SaveArgument source = source(save, profile, generation.number);
    SaveView view = open(source);
    if (path == null) {
      overview(view);
      return 0;
    }
    SavedValue value;
    try {
      value = view.get(path);
    } catch (SaveException e) {
      throw e.during("Cannot show " + source.title());
    }
    if (sizes) {
      sizes(view, path, value);
    } else if (json) {
      view.exportJson(value, out());
    } else {
      new ValuePrinter(view, out(), depth).print(value);
    }
    return 0;
  }

  private void overview(SaveView view) throws IOException {
    List<SaveView.Variable> variables = new ArrayList<>(view.variables());
    if (sizes) {
      variables.sort(Comparator.comparingLong(SaveView.Variable::bytes).reversed());
    }
    if (json) {
      printJson(Overview.facts(view, variables));
    } else {
      Overview.print(view, variables, sizes, out());
    }
  }

  private void sizes(SaveView view, String whole, SavedValue value) throws IOException {
    Map<String, Long> parts = new LinkedHashMap<>(Map.of(whole, bytes(view, value)));
    if (value instanceof SavedValue.Table table) {
      view.entries(table).stream()
          .filter(entry -> !entry.link() && bytes(view, entry.value()) > 0)
          .map(entry -> Map.entry(entry.path(), bytes(view, entry.value())))
          .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
          .forEachOrdered(part -> parts.put(part.getKey(), part.getValue()));
    }
    if (json) {
      printJson(parts);
    } else {
      TextTable table = new TextTable().add(List.of("PATH", "BYTES"));
      parts.forEach((part, bytes) -> table.add(List.of(part, bytes)));
      table.print(out());
    }
  }

  private static long bytes(SaveView view, SavedValue value) {
    if (value instanceof SavedValue.Table table) {
      return view.bytesOf(table);
    }
    return value instanceof SavedValue.Text text ? text.bytes().length : 0;
  }
}
