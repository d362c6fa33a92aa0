package dev.keepsake.tools.saves;

import java.util.List;

/** The subcommands that work on saves alone. */
public final class SaveCommands {
  private SaveCommands() {}

  /** New instances, in the order of the help. */
  public static List<Object> all() {
    return List.of(
        new ListCommand(),
        new FindCommand(),
        new ShowCommand(),
        new DiffCommand(),
        new VerifyCommand(),
        new ExportCommand(),
        new ImportCommand(),
        new CopyCommand(),
        new HistoryCommand(),
        new RestoreCommand(),
        new DeleteCommand());
  }
}
