package dev.keepsake.tools.saves;

import dev.keepsake.persistence.Generation;
import dev.keepsake.tools.common.TextTable;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "history",
    description = {
      "Lists a slot's generations, damaged ones too.",
      "Generation 0 is the current save."
    },
    footer = "  keepsake history quick")
final class HistoryCommand extends SaveCommand {
  @Parameters(arity = "0..1", paramLabel = "SLOT", description = "The slot.")
  private @Nullable String slot;

  @Mixin private ProfileOption profile = new ProfileOption();

  @Override
  public Integer call() throws IOException {
    List<Generation> history = history(slot(slot, profile));
    if (json) {
      printJson(history.stream().map(HistoryCommand::facts).toList());
    } else {
      TextTable table = new TextTable().add(Descriptions.titles("GENERATION"));
      history.forEach(each -> table.add(Descriptions.row(each.number(), each.info())));
      table.print(out());
    }
    return 0;
  }

  private static Map<String, @Nullable Object> facts(Generation generation) {
    Map<String, @Nullable Object> facts = new LinkedHashMap<>();
    facts.put("generation", generation.number());
    facts.putAll(Descriptions.facts(generation.info()));
    return facts;
  }
}
