package dev.keepsake.tools.saves;

import dev.keepsake.format.SaveHeader;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.SlotInfo;
import dev.keepsake.tools.common.Terminal;
import dev.keepsake.tools.common.TextTable;
import java.io.IOException;
import java.util.ArrayList;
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
    SaveStore store = stores.store();
    List<SlotInfo> slots = new ArrayList<>(store.list());
    slots.addAll(store.listLost());
    if (json) {
      printJson(slots.stream().map(Descriptions::facts).toList());
    } else if (slots.isEmpty()) {
      err().println("There are no saves in " + Terminal.line(stores.place()) + ".");
    } else {
      print(slots);
    }
    return 0;
  }

  /** The mods get a column only if some save has any. */
  private void print(List<SlotInfo> slots) {
    boolean modded = slots.stream().anyMatch(info -> !mods(info).isEmpty());
    List<Object> titles = Descriptions.titles("SLOT");
    int column = titles.size();
    titles.addAll(modded ? List.of("MODS") : List.of());
    TextTable table = new TextTable().add(titles);
    for (SlotInfo info : slots) {
      List<Object> row = Descriptions.row(info.slot(), info);
      if (modded) {
        row.add(column, mods(info).isEmpty() ? "-" : String.join(", ", mods(info)));
      }
      table.add(row);
    }
    table.print(out());
  }

  private static List<String> mods(SlotInfo info) {
    SaveHeader header = info.header();
    return header == null ? List.of() : header.mods().stream().map(Descriptions::mod).toList();
  }
}
