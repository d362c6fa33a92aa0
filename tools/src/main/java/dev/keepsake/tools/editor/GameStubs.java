package dev.keepsake.tools.editor;

import dev.keepsake.Keepsake;
import dev.keepsake.Notice;
import dev.keepsake.qa.spi.GameBoot;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Starts a game, and makes the stubs that are its own. */
final class GameStubs {
  private static final String META = "---@meta _\n";

  private GameStubs() {}

  /**
   * Returns the stubs by file name.
   *
   * @param warnings hears what went wrong while the scripts loaded, such as a mod that is left out
   */
  static Map<String, String> files(GameBoot boot, Consumer<String> warnings) {
    List<Notice> notices = new ArrayList<>();
    GlobalStubs globals = new GlobalStubs();
    try (Keepsake game =
        boot.builder(List.of())
            .beforeScripts(it -> it.globals().STDOUT = System.err)
            .seed(0)
            .notices(notices::add)
            .beforeScripts(globals::beforeScripts)
            .build()) {
      notices.forEach(notice -> warnings.accept(notice.message()));
      DataStubs data = new DataStubs(game);
      String variables = VariableStubs.of(game, new ValueTypes(game.probe(), data.classes()));
      return Map.of(
          "game.lua",
          META + variables + globals.text(game.probe()),
          "game.data.lua",
          META + data.text());
    }
  }
}
