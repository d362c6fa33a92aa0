package dev.keepsake.tools.live;

import java.util.List;

/** The subcommands that look at a running game. */
public final class LiveCommands {
  private LiveCommands() {}

  /** New instances, each of a class with picocli's {@code Command} annotation. */
  public static List<Object> all() {
    return List.of(new ValuesCommand(), new InspectCommand());
  }
}
