package dev.keepsake.persistence.spi;

import dev.keepsake.format.SaveFile;
import dev.keepsake.persistence.Generation;
import dev.keepsake.persistence.ProfileStore;
import dev.keepsake.persistence.internal.ProfileErrors;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The profile of a {@link MemoryStore}. It keeps no generations. */
final class MemoryProfile implements ProfileStore {
  private @Nullable SaveFile file;

  @Override
  public synchronized SaveFile read(int generation) {
    if (file == null || generation != 0) {
      throw ProfileErrors.missing().during("Cannot read " + this);
    }
    return file;
  }

  @Override
  public synchronized List<Generation> history() {
    return file == null
        ? List.of()
        : List.of(new Generation(0, MemoryStore.describe(ProfileErrors.NAME, file)));
  }

  @Override
  public synchronized void update(Supplier<Optional<Replacement>> change) {
    change.get().ifPresent(next -> file = next.file());
  }

  @Override
  public synchronized boolean delete() {
    boolean had = file != null;
    file = null;
    return had;
  }

  @Override
  public String toString() {
    return "the profile in memory";
  }
}
