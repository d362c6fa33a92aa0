package dev.keepsake.tools.saves;

import dev.keepsake.format.SaveException;
import dev.keepsake.persistence.Catalog;
import dev.keepsake.persistence.CatalogEntry;
import dev.keepsake.persistence.Condition;
import dev.keepsake.persistence.SlotInfo;
import dev.keepsake.tools.common.Progress;
import dev.keepsake.tools.common.Terminal;
import dev.keepsake.tools.common.TextTable;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "find",
    description = {
      "Lists the saves whose variables meet every condition.",
      "Only saves that have not been seen before are decoded."
    },
    footer = {"  keepsake find Money", "  keepsake find 'Gold < 0' 'Hero == \"Ada\"'"})
final class FindCommand extends SaveCommand {
  @Parameters(
      arity = "1..*",
      paramLabel = "CONDITION",
      description = "A variable that must exist, or its comparison with a value.")
  private List<String> texts = List.of();

  @Override
  public Integer call() throws IOException {
    List<Condition> conditions;
    try {
      conditions = texts.stream().map(Condition::parse).toList();
    } catch (SaveException e) {
      throw wrongUsage(String.valueOf(e.getMessage()));
    }
    Catalog.Result result;
    try (Progress progress = Progress.start(err(), "Searching")) {
      result = Catalog.of(stores.store()).find(conditions, progress::update);
    }
    for (SlotInfo info : result.unreadable()) {
      err().println(Terminal.line("Skipped " + quoted(info.slot()) + ": " + info.problem() + "."));
    }
    List<String> names = conditions.stream().map(Condition::variable).distinct().toList();
    if (json) {
      printJson(result.saves().stream().map(save -> facts(save, names)).toList());
    } else if (result.saves().isEmpty()) {
      err().println("No save matches.");
    } else {
      List<Object> titles = Descriptions.titles("SLOT");
      titles.addAll(names);
      TextTable table = new TextTable().add(titles);
      for (CatalogEntry save : result.saves()) {
        List<Object> row = Descriptions.row(save.slot(), save.info());
        names.forEach(name -> row.add(save.variable(name).map(FindCommand::cell).orElse("nil")));
        table.add(row);
      }
      table.print(out());
    }
    return 0;
  }

  /** The catalog keeps only the shape of a table or a long string, which starts with its type. */
  private static String cell(CatalogEntry.Variable variable) {
    return variable.value() == null
        ? "(" + variable.shape().replaceFirst(":.*", "") + ")"
        : variable.value().toString();
  }

  private static Map<String, @Nullable Object> facts(CatalogEntry save, List<String> names) {
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    for (String name : names) {
      save.variable(name).ifPresent(found -> values.put(name, Descriptions.scalar(found.value())));
    }
    Map<String, @Nullable Object> facts = Descriptions.facts(save.info());
    facts.put("values", values);
    return facts;
  }
}
