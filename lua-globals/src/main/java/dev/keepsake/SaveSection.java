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
   * Puts the state in place, once the load has succeeded and before {@code LoadGame} is sent.
   *
   * @param state what {@link #parse} returned, or empty if the save has no such section
   */
  void restore(Optional<T> state);
}
