package dev.keepsake;

import java.io.IOException;
import java.util.Optional;

/**
 * A part of the game's Java-side state, kept in the same file as its variables. Loading has two
 * steps so that it stays all or nothing. All methods run on the game's thread.
 *
 * @param <T> the state once it has been read
 */
public interface SaveSection<T> {
  /** Returns the state as it is now. */
  byte[] save() throws IOException;

  /**
   * Reads saved state, and leaves the running game alone. An exception fails the load.
   *
   * @param version the section's version when it was saved, never above today's
   */
  T parse(byte[] data, int version) throws IOException;

  /**
   * Replaces the state, before the initializers and fixups of a load or a new game. An exception
   * fails that. It is also how a section gets back what {@link #save} gave: after a load that
   * failed, and around the handlers that hear of the old game's end.
   *
   * @param state what {@link #parse} returned, or empty for a new game and for a save that has no
   *     such section
   */
  void restore(Optional<T> state);
}
