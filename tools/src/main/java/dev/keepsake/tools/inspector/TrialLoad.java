package dev.keepsake.tools.inspector;

import dev.keepsake.Keepsake;
import dev.keepsake.KeepsakeBuilder;
import dev.keepsake.ScriptSource;
import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveFile;
import dev.keepsake.persistence.Generation;
import dev.keepsake.persistence.LoadReport;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.SlotInfo;
import java.util.ArrayList;
import java.util.List;

/** Loads a save into an instance of its own, which can touch neither a running game nor a slot. */
final class TrialLoad {
  /** What loading did, and what the scripts warned of meanwhile. */
  record Outcome(LoadReport report, List<String> notices) {}

  private TrialLoad() {}

  static KeepsakeBuilder builder(ScriptSource scripts) {
    return Keepsake.builder()
        .scripts(scripts)
        .saves(new NoSlots())
        .notices(unheard -> {})
        .beforeScripts(game -> game.globals().STDOUT = System.err);
  }

  static Outcome load(ScriptSource scripts, SaveFile save) {
    List<String> notices = new ArrayList<>();
    try (Keepsake game =
        builder(scripts).notices(notice -> notices.add(notice.message())).build()) {
      return new Outcome(game.load(save.bytes()), notices);
    }
  }

  /** Drops what the scripts save. */
  private static final class NoSlots implements SaveStore {
    @Override
    public void write(String slot, SaveFile file) {}

    @Override
    public SaveFile read(String slot) {
      throw new SaveException(
          SaveException.Reason.MISSING, "a trial has no slots", "Run the game to load one.");
    }

    @Override
    public SaveFile read(String slot, int generation) {
      return read(slot);
    }

    @Override
    public List<SlotInfo> list() {
      return List.of();
    }

    @Override
    public List<Generation> history(String slot) {
      return List.of();
    }

    @Override
    public boolean delete(String slot) {
      return false;
    }
  }
}
