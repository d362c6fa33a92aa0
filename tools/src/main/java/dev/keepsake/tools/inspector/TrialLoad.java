package dev.keepsake.tools.inspector;

import dev.keepsake.Keepsake;
import dev.keepsake.KeepsakeBuilder;
import dev.keepsake.format.SaveFile;
import dev.keepsake.persistence.LoadReport;
import dev.keepsake.tools.data.GameData;
import java.util.ArrayList;
import java.util.List;

/** Loads a save into an instance of its own, which can touch neither a running game nor a slot. */
final class TrialLoad {
  /** What loading did, and what the scripts warned of meanwhile. */
  record Outcome(LoadReport report, List<String> notices) {}

  private TrialLoad() {}

  static Outcome load(KeepsakeBuilder builder, SaveFile save) {
    List<String> notices = new ArrayList<>();
    try (Keepsake game =
        GameData.isolated(builder).notices(notice -> notices.add(notice.message())).build()) {
      return new Outcome(game.load(save.bytes()), notices);
    }
  }
}
