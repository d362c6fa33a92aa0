package dev.keepsake.tools.inspector;

import dev.keepsake.format.SaveFile;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.tools.common.SlotOrProfile;
import io.javalin.http.GoneResponse;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * Finds a generation by its stamp. The page names saves that way, since each save of the game
 * renumbers the generations.
 */
record StoredSaves(SlotOrProfile generations) {
  /** The page's name for the profile. No slot has the empty name. */
  static final String PROFILE = "";

  StoredSaves(SaveStore store, String slot) {
    this(new SlotOrProfile(store, slot.equals(PROFILE) ? null : slot));
  }

  /** A save, and the number that it has now. */
  record Found(int generation, SaveFile file) {}

  /** What tells a save from the others of its slot. */
  static String stamp(SaveFile.Summary summary) {
    return summary.checksum() + "@" + summary.header().time();
  }

  /** Reads the save that has a stamp, wherever it is now. With no stamp, the current one. */
  Found find(String stamp) {
    if (stamp.isEmpty()) {
      return new Found(0, generations.read(0));
    }
    // A damaged copy comes last. If it is the only one, reading it says what is wrong.
    int generation =
        generations.history().stream()
            .filter(each -> hasStamp(each.info().summary(), stamp))
            .min(Comparator.comparing(each -> !each.intact()))
            .orElseThrow(
                () ->
                    new GoneResponse(
                        "That save is no longer kept, since the game has saved again.\nChoose another generation."))
            .number();
    SaveFile file = generations.read(generation);
    return hasStamp(file.summary(), stamp) ? new Found(generation, file) : find(stamp);
  }

  private static boolean hasStamp(SaveFile.@Nullable Summary summary, String stamp) {
    return summary != null && stamp(summary).equals(stamp);
  }

  void restore(String stamp) {
    generations.overwrite(find(stamp).file);
  }
}
