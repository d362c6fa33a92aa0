package dev.keepsake.tools.saves;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "delete",
    description = "Deletes slots, with all their generations.",
    footer = "  keepsake delete edited before-boss")
final class DeleteCommand extends SaveCommand {
  @Parameters(
      arity = "1..*",
      paramLabel = "SLOT",
      description = "If any is missing, none is deleted.")
  private List<String> slots = List.of();

  @Override
  public Integer call() throws IOException {
    List<String> distinct = slots.stream().distinct().toList();
    distinct.forEach(this::history);
    distinct.forEach(stores.store()::delete);
    String names = distinct.stream().map(SaveCommand::quoted).collect(Collectors.joining(", "));
    return done("Deleted " + names + ".", Map.of("deleted", distinct));
  }
}
