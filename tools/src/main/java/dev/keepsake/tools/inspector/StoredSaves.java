package dev.keepsake.tools.inspector;

import dev.keepsake.format.SaveFile;
import dev.keepsake.persistence.Generation;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.SlotInfo;
import io.javalin.http.GoneResponse;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The generations of one slot, or of the profile. That goes by the empty name, which no slot has.
 *
 * <p>Each save of the game renumbers the generations, so the page also names one by its stamp.
 */
record StoredSaves(SaveStore store, String slot) {
  static final String PROFILE = "";

  /** A save, and the number that it has now. */
  record Found(int generation, SaveFile file) {}

  /** What tells a save from the others of its slot. */
  static String stamp(SaveFile.Summary summary) {
    return summary.checksum() + "@" + summary.header().time();
  }

  List<Generation> history() {
    return slot.equals(PROFILE) ? store.profile().history() : store.history(slot);
  }

  List<SlotInfo> setAside() {
    return slot.equals(PROFILE) ? store.profile().listSetAside() : store.listSetAside(slot);
  }

  /** Reads the save that has a stamp, wherever it is now. With no stamp, the current one. */
  Found find(String stamp) {
    if (stamp.isEmpty()) {
      return new Found(0, read(0));
    }
    // A damaged copy comes last. If it is the only one, reading it says what is wrong.
    int generation =
        history().stream()
            .filter(each -> hasStamp(each.info().summary(), stamp))
            .min(Comparator.comparing(each -> !each.intact()))
            .orElseThrow(
                () ->
                    new GoneResponse(
                        "That save is no longer kept, since the game has saved again.\nChoose another generation."))
            .number();
    SaveFile file = read(generation);
    return hasStamp(file.summary(), stamp) ? new Found(generation, file) : find(stamp);
  }

  private static boolean hasStamp(SaveFile.@Nullable Summary summary, String stamp) {
    return summary != null && stamp(summary).equals(stamp);
  }

  private SaveFile read(int generation) {
    return slot.equals(PROFILE) ? store.profile().read(generation) : store.read(slot, generation);
  }

  void restore(String stamp) {
    SaveFile file = find(stamp).file;
    if (slot.equals(PROFILE)) {
      store.profile().overwrite(file);
    } else {
      store.overwrite(slot, file);
    }
  }
}
