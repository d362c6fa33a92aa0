package dev.keepsake.persistence.spi;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveFile;
import dev.keepsake.persistence.Generation;
import dev.keepsake.persistence.ProfileStore;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.SlotInfo;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Slots for a game that is only being tried, and must not touch a player's. It keeps no
 * generations.
 */
public final class MemoryStore implements SaveStore {
  public final Map<String, SaveFile> slots = new ConcurrentHashMap<>();
  private final ProfileStore profile = new MemoryProfile();

  @Override
  public void write(String slot, SaveFile file) {
    slots.put(slot, file);
  }

  @Override
  public SaveFile read(String slot) {
    return read(slot, 0);
  }

  @Override
  public SaveFile read(String slot, int generation) {
    SaveFile file = generation == 0 ? slots.get(slot) : null;
    if (file == null) {
      throw new SaveException(
          SaveException.Reason.MISSING,
          "there is no such save",
          "A game that is only being tried has just the slots that it has saved itself.");
    }
    return file;
  }

  @Override
  public List<SlotInfo> list() {
    return slots.keySet().stream().map(this::describe).sorted(SlotInfo.NEWEST_FIRST).toList();
  }

  @Override
  public List<Generation> history(String slot) {
    return slots.containsKey(slot) ? List.of(new Generation(0, describe(slot))) : List.of();
  }

  private SlotInfo describe(String slot) {
    return describe(slot, read(slot));
  }

  static SlotInfo describe(String slot, SaveFile file) {
    SaveFile.Summary summary = file.summary();
    return new SlotInfo(slot, summary, summary.size(), false, null);
  }

  @Override
  public boolean delete(String slot) {
    return slots.remove(slot) != null;
  }

  @Override
  public ProfileStore profile() {
    return profile;
  }
}
