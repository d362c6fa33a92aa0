package dev.keepsake.tools.data;

import dev.keepsake.data.TableRef;
import dev.keepsake.format.text.Literals;
import dev.keepsake.tools.common.Terminal;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

@Command(
    name = "data",
    description = "Move a data table to a spreadsheet and back.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {DataCommand.Export.class, DataCommand.Import.class},
    footer = {
      "",
      "Examples:",
      "  keepsake data export mygame/loot.aetable",
      "  keepsake data import mygame/loot.aetable"
    })
final class DataCommand {
  @Command(name = "export", description = "Write TABLE.csv beside the table.")
  @SuppressWarnings("NullAway.Init") // Picocli sets the fields.
  static final class Export implements Callable<Integer> {
    @Mixin TableOptions options;

    @Override
    public Integer call() throws IOException {
      TableRef<?> table = options.open();
      table.exportCsv();
      String rows = Literals.count(table.rowIds().size(), "row");
      print(options, "Wrote " + rows + " to " + options.csv() + ".");
      return 0;
    }
  }

  @Command(
      name = "import",
      description = "Make the table's rows those of TABLE.csv, or fail whole.")
  @SuppressWarnings("NullAway.Init") // Picocli sets the fields.
  static final class Import implements Callable<Integer> {
    @Mixin TableOptions options;

    @Option(
        names = "--encoding",
        paramLabel = "NAME",
        converter = Encodings.class,
        description =
            "That of the CSV file, if it is not UTF-8. Excel's plain CSV is windows-1252 in Western Europe and America.")
    @Nullable Charset encoding;

    @Override
    public Integer call() throws IOException {
      TableRef<?> table = options.open();
      TableRef.Imported imported = encoding == null ? table.importCsv() : table.importCsv(encoding);
      imported.added().forEach(id -> print(options, "added " + id));
      imported
          .changed()
          .forEach(
              (id, fields) -> print(options, "changed " + id + ": " + String.join(", ", fields)));
      imported.removed().forEach(id -> print(options, "removed " + id));
      if (imported.reordered()) {
        print(options, "reordered the rows");
      } else if (imported.changedNothing()) {
        print(options, "No changes.");
      }
      return 0;
    }
  }

  static final class Encodings implements ITypeConverter<Charset> {
    @Override
    public Charset convert(String name) {
      try {
        return Charset.forName(name);
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException(
            "there is no encoding " + name + ". Give one such as windows-1252 or Shift_JIS.");
      }
    }
  }

  private static void print(TableOptions options, String line) {
    options.spec.commandLine().getOut().println(Terminal.line(line));
  }
}
