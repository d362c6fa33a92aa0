package dev.keepsake.tools.saves;

import dev.keepsake.persistence.SlotInfo;
import dev.keepsake.tools.common.Terminal;
import dev.keepsake.tools.common.TextTable;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
    name = "list",
    description = "Lists the slots, newest first.",
    footer = {
      "  keepsake list",
      "  keepsake list --saves jdbc:postgresql://localhost/game --owner player-17"
    })
final class ListCommand extends SaveCommand {
  @Override
  public Integer call() throws IOException {
    List<SlotInfo> slots = stores.store().list();
    if (json) {
      printJson(slots.stream().map(Descriptions::facts).toList());
    } else if (slots.isEmpty()) {
      err().println("There are no saves in " + Terminal.line(stores.place()) + ".");
    } else {
      TextTable table = new TextTable().add(Descriptions.titles("SLOT"));
      slots.forEach(info -> table.add(Descriptions.row(info.slot(), info)));
      table.print(out());
    }
    return 0;
  }
}
