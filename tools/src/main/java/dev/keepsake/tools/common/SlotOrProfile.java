package dev.keepsake.tools.common;

import dev.keepsake.format.SaveFile;
import dev.keepsake.persistence.Generation;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.SlotInfo;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The generations of one slot, or of the profile, which a store keeps apart.
 *
 * @param slot null for the profile
 */
public record SlotOrProfile(SaveStore store, @Nullable String slot) {
  public List<Generation> history() {
    return slot == null ? store.profile().history() : store.history(slot);
  }

  public List<SlotInfo> setAside() {
    return slot == null ? store.profile().listSetAside() : store.listSetAside(slot);
  }

  public SaveFile read(int generation) {
    return slot == null ? store.profile().read(generation) : store.read(slot, generation);
  }

  public void overwrite(SaveFile file) {
    if (slot == null) {
      store.profile().overwrite(file);
    } else {
      store.overwrite(slot, file);
    }
  }
}
