package dev.keepsake.persistence.internal.postgres;

import dev.keepsake.format.SaveHeader;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What one store has written and loaded, which decides what it may replace or rotate out. */
final class SeenRows {
  /**
   * For each slot, the row that this store wrote last, and the one before it if this store wrote
   * that too. Either may be the current save, since the last commit may have failed.
   */
  private final Map<String, List<UUID>> written = new HashMap<>();

  /** For each slot, the row last loaded or found damaged. */
  private final Map<String, UUID> loaded = new HashMap<>();

  /**
   * For each playthrough, the time of the newest row that this store has loaded and did not write
   * itself.
   */
  private final Map<String, Instant> resumedFrom = new HashMap<>();

  synchronized boolean mayReplace(Row row) {
    return wrote(row) || row.id().equals(loaded.get(row.slot()));
  }

  /** Whether the row is this store's own, or older than the save that its game resumed from. */
  synchronized boolean mayRotateOut(Row row, @Nullable SaveHeader header) {
    Instant resumed = header == null ? null : resumedFrom.get(header.playthrough());
    return mayReplace(row) || (resumed != null && !row.writtenAt().isAfter(resumed));
  }

  synchronized void committing(String slot, UUID id, @Nullable Row replaced) {
    written.put(
        slot, replaced != null && wrote(replaced) ? List.of(replaced.id(), id) : List.of(id));
  }

  synchronized void loaded(Row row, SaveHeader header) {
    loaded.put(row.slot(), row.id());
    if (!wrote(row)) {
      resumedFrom.merge(header.playthrough(), row.writtenAt(), (a, b) -> a.isAfter(b) ? a : b);
    }
  }

  /** A damaged save may be replaced, or its slot could never be used again. */
  synchronized void foundDamaged(Row row) {
    loaded.put(row.slot(), row.id());
  }

  synchronized void deleted(String slot) {
    written.remove(slot);
    loaded.remove(slot);
  }

  private boolean wrote(Row row) {
    return written.getOrDefault(row.slot(), List.of()).contains(row.id());
  }
}
