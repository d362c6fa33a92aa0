package dev.keepsake.tools.saves;

import dev.keepsake.persistence.Generation;
import dev.keepsake.persistence.SlotInfo;
import dev.keepsake.tools.common.TextTable;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "history",
    description = {
      "Lists a slot's generations, damaged ones too, and the files that were set aside.",
      "Generation 0 is the current save."
    },
    footer = "  keepsake history quick")
final class HistoryCommand extends SaveCommand {
  @Parameters(arity = "0..1", paramLabel = "SLOT", description = "The slot.")
  private @Nullable String slot;

  @Mixin private ProfileOption profile = new ProfileOption();

  @Override
  public Integer call() throws IOException {
    SaveArgument saves = slot(slot, profile);
    List<Generation> history = history(saves);
    List<SlotInfo> setAside = saves.stored().setAside();
    if (json) {
      printJson(
          Stream.concat(
                  history.stream().map(each -> facts(each.number(), each.info())),
                  setAside.stream().map(each -> facts(null, each)))
              .toList());
    } else {
      TextTable table = new TextTable().add(Descriptions.titles("GENERATION"));
      history.forEach(each -> table.add(Descriptions.row(each.number(), each.info())));
      setAside.forEach(each -> table.add(Descriptions.row("set aside", each)));
      table.print(out());
    }
    return 0;
  }

  private static Map<String, @Nullable Object> facts(@Nullable Integer generation, SlotInfo info) {
    Map<String, @Nullable Object> facts = new LinkedHashMap<>();
    facts.put("generation", generation);
    facts.putAll(Descriptions.facts(info));
    return facts;
  }
}
