package dev.keepsake.persistence;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveFile;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Where a {@link SaveStore} keeps the player's profile: one save with its earlier generations, as
 * safe as a slot, which no slot's name reaches.
 *
 * <p>It is safe for several threads. Every failure is a {@link SaveException}.
 */
public interface ProfileStore {
  /**
   * A profile to put in place of the current one.
   *
   * @param ofDamaged whether to set the current one aside as damaged, even if its checksums hold
   */
  record Replacement(SaveFile file, boolean ofDamaged) {}

  /**
   * Returns a generation, 0 being the current profile.
   *
   * @throws SaveException with reason {@code MISSING} if there is no such generation
   */
  SaveFile read(int generation);

  /** Returns the generations, newest first. There are none before the first write. */
  List<Generation> history();

  /** Returns the damaged profiles that were set aside, newest first. */
  default List<SlotInfo> listSetAside() {
    return List.of();
  }

  /**
   * Asks for a replacement and stores it, with no write by another thread or process in between.
   * Returns once the profile is durable.
   *
   * @param change may read this store, and may be asked more than once. It gives nothing to leave
   *     the profile as it is, and what it throws is passed on
   */
  void update(Supplier<Optional<Replacement>> change);

  /** Makes this the profile, without a merge. The one it replaces becomes generation 1. */
  default void overwrite(SaveFile file) {
    update(() -> Optional.of(new Replacement(file, false)));
  }

  /** Makes an earlier generation the profile. The one it replaces becomes generation 1. */
  default void restore(int generation) {
    overwrite(read(generation));
  }

  /** Deletes the profile with all its generations, and returns whether there was one. */
  boolean delete();
}
