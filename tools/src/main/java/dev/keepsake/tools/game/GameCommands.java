package dev.keepsake.tools.game;

import java.util.List;

/** The subcommands that run a game's scripts. */
public final class GameCommands {
  private GameCommands() {}

  /** New instances, each of a class with picocli's {@code Command} annotation. */
  public static List<Object> all() {
    return List.of(new RunCommand());
  }
}
