package dev.keepsake.tools.game;

import dev.keepsake.tools.data.DataCommands;
import dev.keepsake.tools.editor.StubsCommand;
import dev.keepsake.tools.live.LiveCommands;
import dev.keepsake.tools.qa.QaCommands;
import java.util.ArrayList;
import java.util.List;

/** The subcommands that run a game's scripts. */
public final class GameCommands {
  private GameCommands() {}

  /** New instances, each of a class with picocli's {@code Command} annotation. */
  public static List<Object> all() {
    List<Object> all = new ArrayList<>(List.of(new RunCommand(), new StubsCommand()));
    all.addAll(DataCommands.all());
    all.addAll(QaCommands.all());
    all.addAll(LiveCommands.all());
    return all;
  }
}
