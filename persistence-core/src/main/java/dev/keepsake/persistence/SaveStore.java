package dev.keepsake.persistence;

import dev.keepsake.files.UserFolders;
import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveFile;
import dev.keepsake.persistence.internal.folder.FolderStore;
import dev.keepsake.persistence.internal.postgres.PostgresStore;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import javax.sql.DataSource;

/**
 * Named saves, each with its earlier generations. Whatever interrupts a write, the slot holds the
 * old save or the new one, whole.
 *
 * <p>A store is safe for several threads, and holds nothing open between calls. Every failure is a
 * {@link SaveException} that names the slot.
 */
public interface SaveStore {
  /** How many intact generations are kept besides a slot's current save. */
  int EARLIER_GENERATIONS = 3;

  /** A save that has been read for a game, which may yet refuse it. */
  interface Load {
    /** The save, whose checksums hold. */
    SaveFile file();

    /** Tells the store that the game plays on from this save. */
    default void succeeded() {}

    /** Tells the store that the save's body turned out to be damaged. */
    default void foundDamaged() {}
  }

  /** A store with a file for each slot. The first write creates the folder. */
  static SaveStore folder(Path folder) {
    return new FolderStore(folder);
  }

  /**
   * A {@linkplain #folder folder} among the user's own data, wherever the game is installed or
   * started: {@code saves} in {@link UserFolders#data}.
   *
   * @param game the game's name, such as {@code "My Game"}. Another name is another folder
   */
  static SaveStore ofPlayer(String game) {
    return folder(UserFolders.data(game).resolve("saves"));
  }

  /**
   * A store for the slots of one player or world, which creates its own tables. It remembers which
   * saves it has read, so give each running game its own.
   */
  static SaveStore postgres(DataSource source, String owner) {
    return new PostgresStore(source, owner);
  }

  /**
   * Makes this the slot's current save, and returns once it is durable.
   *
   * @throws SaveException with reason {@code CONFLICT} from a PostgreSQL store, if the slot holds a
   *     save that this store has neither written nor loaded
   */
  void write(String slot, SaveFile file);

  /** As {@link #write}, but never a conflict: what the slot holds becomes a generation, unseen. */
  default void overwrite(String slot, SaveFile file) {
    write(slot, file);
  }

  /** Returns the slot's save in order to play on from it, so that a later write may replace it. */
  SaveFile read(String slot);

  /**
   * As {@link #read(String)}, but an intact save counts as loaded only once the caller says so. A
   * store that wraps another must pass this on.
   */
  default Load beginLoad(String slot) {
    SaveFile file = read(slot);
    return () -> file;
  }

  /** Returns a generation, 0 being the current save. Looking does not settle a conflict. */
  SaveFile read(String slot, int generation);

  /** Returns the slots, newest first, from their headers. Damage further in may go unnoticed. */
  List<SlotInfo> list();

  /** Returns one page of the slots that pass a filter. */
  default List<SlotInfo> list(
      Predicate<? super SlotInfo> filter,
      Comparator<? super SlotInfo> order,
      int offset,
      int limit) {
    return list().stream().filter(filter).sorted(order).skip(offset).limit(limit).toList();
  }

  /**
   * Returns the part of {@link #list()} that quick and auto saves may rotate out. A PostgreSQL
   * store leaves out what other servers have written since the save that it loaded. A store that
   * wraps another must pass this on.
   */
  default List<SlotInfo> listForRotation() {
    return list();
  }

  /** Returns a slot's generations, newest first. There are none if there is no such slot. */
  List<Generation> history(String slot);

  /**
   * Returns the damaged saves that were found in a slot and saved over, newest first. They are kept
   * unchanged, but are not generations. A store that wraps another should pass this on.
   */
  default List<SlotInfo> listSetAside(String slot) {
    return List.of();
  }

  /**
   * Returns, by name, the slots that {@link #list()} lacks because their current save was removed
   * from outside, but that still have a {@link #history} to restore from. A store that wraps
   * another should pass this on.
   */
  default List<SlotInfo> listLost() {
    return List.of();
  }

  /** Makes an earlier generation the current save. The one it replaces becomes generation 1. */
  default void restore(String slot, int generation) {
    overwrite(slot, read(slot, generation));
  }

  /** Returns the PNG image of the slot's current save, if it has one. */
  default Optional<byte[]> thumbnail(String slot) {
    return read(slot, 0).thumbnail();
  }

  /** Deletes a slot with all its generations, and returns whether there was anything to delete. */
  boolean delete(String slot);

  /**
   * Returns where the player's profile is kept, apart from the slots. A store that wraps another
   * must pass this on.
   *
   * @throws SaveException unless it is overridden. A game with a profile is then told so
   */
  default ProfileStore profile() {
    throw new SaveException(
        SaveException.Reason.INVALID,
        "the store " + getClass().getName() + " has no place for a profile",
        "Override its profile(). It can return that of a store that it wraps, or of SaveStore.folder.");
  }
}
