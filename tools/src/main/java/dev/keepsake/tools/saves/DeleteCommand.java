package dev.keepsake.tools.saves;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "delete",
    description = "Deletes slots, with all their generations.",
    footer = "  keepsake delete edited before-boss")
final class DeleteCommand extends SaveCommand {
  @Parameters(paramLabel = "SLOT", description = "If any is missing, none is deleted.")
  private List<String> slots = List.of();

  @Mixin private ProfileOption profile = new ProfileOption();

  @Override
  public Integer call() throws IOException {
    if (profile.given || slots.isEmpty()) {
      SaveArgument target = slot(slots.isEmpty() ? null : slots.get(0), profile);
      history(target);
      target.store().profile().delete();
      return done("Deleted the profile.", target.facts());
    }
    List<String> distinct = slots.stream().distinct().toList();
    distinct.forEach(slot -> history(SaveArgument.slot(notUrl(slot), stores.store())));
    distinct.forEach(stores.store()::delete);
    String names = distinct.stream().map(SaveCommand::quoted).collect(Collectors.joining(", "));
    return done("Deleted " + names + ".", Map.of("deleted", distinct));
  }
}
