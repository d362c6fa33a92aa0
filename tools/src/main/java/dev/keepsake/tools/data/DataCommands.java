package dev.keepsake.tools.data;

import java.util.List;

/** The subcommands that check and convert data assets. */
public final class DataCommands {
  private DataCommands() {}

  /** New instances, each of a class with picocli's {@code Command} annotation. */
  public static List<Object> all() {
    return List.of(new CheckCommand(), new DataCommand());
  }
}
