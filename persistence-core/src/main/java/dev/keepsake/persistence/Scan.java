package dev.keepsake.persistence;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveException.Reason;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.format.SaveView;
import dev.keepsake.persistence.internal.Inspection;
import dev.keepsake.persistence.internal.catalog.Cache;
import dev.keepsake.persistence.internal.catalog.CachedVariables;
import dev.keepsake.persistence.internal.catalog.Checked;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** One pass of a catalog over its store, newest save first. */
final class Scan {
  private final SaveStore store;
  private final SaveLimits limits;
  private int decoded;

  Scan(SaveStore store, SaveLimits limits) {
    this.store = store;
    this.limits = limits;
  }

  Catalog.Result run(Path folder, Predicate<CatalogEntry> wanted, Catalog.Progress progress) {
    List<CatalogEntry> saves = new ArrayList<>();
    List<SlotInfo> unreadable = new ArrayList<>();
    try (Cache cache = Cache.open(folder);
        Checked checked = new Checked(store, cache)) {
      List<SlotInfo> slots = store.list();
      int done = 0;
      for (SlotInfo info : slots) {
        SaveFile.Summary summary = info.summary();
        if (summary == null || info.problem() != null) {
          unreadable.add(info);
        } else {
          try {
            CatalogEntry entry = learn(info.slot(), summary, cache, checked);
            if (wanted.test(entry)) {
              saves.add(entry);
            }
          } catch (SaveException e) {
            if (e.reason() == Reason.STORAGE) {
              throw e;
            } else if (e.reason() != Reason.MISSING) { // Deleted since the listing.
              unreadable.add(Inspection.refused(info.slot(), summary, info.size(), e));
            }
          }
        }
        progress.update(++done, slots.size());
      }
    }
    return new Catalog.Result(saves, unreadable, decoded);
  }

  private CatalogEntry learn(String slot, SaveFile.Summary listed, Cache cache, Checked checked) {
    byte[] known = checked.contains(slot, listed) ? cache.get(key(listed)) : null;
    SaveFile.Summary summary = listed;
    if (known == null) {
      SaveFile file = store.read(slot, 0);
      summary = file.summary();
      known = cache.get(key(summary));
      if (known == null) {
        known = CachedVariables.encode(SaveView.of(file, limits));
        cache.put(key(summary), known);
        decoded++;
      }
    }
    checked.add(slot, summary);
    return new CatalogEntry(slot, summary, new CachedVariables(known));
  }

  /** With the limits, since what decodes under one caller's may be refused under another's. */
  private String key(SaveFile.Summary summary) {
    return summary.checksum() + " " + limits.bodyBytes() + " " + limits.tables();
  }
}
