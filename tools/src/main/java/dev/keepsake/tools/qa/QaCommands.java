package dev.keepsake.tools.qa;

import java.util.List;

/** The subcommands that test a game against its saves. */
public final class QaCommands {
  private QaCommands() {}

  /** New instances, each of a class with picocli's {@code Command} annotation. */
  public static List<Object> all() {
    return List.of(new CompatCommand(), new MigrateCommand());
  }
}
