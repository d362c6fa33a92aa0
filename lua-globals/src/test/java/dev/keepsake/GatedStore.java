package dev.keepsake;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveFile;
import dev.keepsake.persistence.Generation;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.SlotInfo;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** A store in memory whose writes wait until it is opened, and fail for the slot "full". */
final class GatedStore implements SaveStore {
  private final Map<String, SaveFile> slots = new ConcurrentHashMap<>();
  private final CompletableFuture<Boolean> gate =
      new CompletableFuture<Boolean>().orTimeout(60, TimeUnit.SECONDS);

  GatedStore open() {
    gate.complete(true);
    return this;
  }

  @Override
  public void write(String slot, SaveFile file) {
    gate.join();
    if (slot.equals("full")) {
      throw new SaveException(SaveException.Reason.STORAGE, "the disk is full", "Free some room.");
    }
    slots.put(slot, file);
  }

  @Override
  public SaveFile read(String slot) {
    return slots.get(slot);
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
    return slots.remove(slot) != null;
  }
}
