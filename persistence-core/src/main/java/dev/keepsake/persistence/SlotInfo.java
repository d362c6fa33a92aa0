package dev.keepsake.persistence;

import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveHeader;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * What a store knows about one save without decoding it.
 *
 * @param summary null if the header cannot be read
 * @param size in bytes
 * @param damaged whether the bytes are known not to be a whole save. A save of a newer format has a
 *     problem, but is not damaged
 * @param problem why the save cannot be loaded, as a clause, or null
 */
public record SlotInfo(
    String slot,
    SaveFile.@Nullable Summary summary,
    long size,
    boolean damaged,
    @Nullable String problem) {

  /** The order of a listing. Saves with no readable header come last, and names break ties. */
  public static final Comparator<SlotInfo> NEWEST_FIRST =
      (a, b) -> {
        SaveHeader first = a.header();
        SaveHeader second = b.header();
        int order =
            first == null || second == null
                ? Boolean.compare(first == null, second == null)
                : second.time().compareTo(first.time());
        return order != 0 ? order : a.slot.compareTo(b.slot);
      };

  /** The header, or null if it cannot be read. */
  public @Nullable SaveHeader header() {
    return summary == null ? null : summary.header();
  }
}
