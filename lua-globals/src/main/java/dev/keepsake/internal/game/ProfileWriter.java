package dev.keepsake.internal.game;

import dev.keepsake.KeepsakeException;
import dev.keepsake.format.SaveFile;
import dev.keepsake.persistence.spi.StoredProfile;
import dev.keepsake.spi.Failures;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes the profile whenever it is given one that differs from the last. Any thread may use it.
 */
final class ProfileWriter {
  private final StoredProfile stored;

  /**
   * This game's profile as it was last written or read. The store takes only what has changed
   * since.
   */
  private @Nullable SaveFile base;

  private boolean owed;
  private long latest;
  private volatile @Nullable KeepsakeException failure;

  /** {@code owed} says that the store lacks some of the base. */
  ProfileWriter(StoredProfile stored, @Nullable SaveFile base, boolean owed) {
    this.stored = stored;
    this.base = base;
    this.owed = owed;
  }

  /**
   * Never throws, and returns the failure, if any.
   *
   * @param number rises with each capture, which may come here out of turn
   */
  synchronized @Nullable KeepsakeException write(long number, Capture capture) {
    try {
      SaveFile file = capture.encode();
      if (number > latest
          && (owed
              || base == null
              || !file.summary().checksum().equals(base.summary().checksum()))) {
        stored.write(Objects.requireNonNullElse(base, file), file);
        base = file;
        owed = false;
      }
      latest = Math.max(latest, number);
      failure = null;
    } catch (RuntimeException | OutOfMemoryError e) {
      failure = Failures.of("Cannot write the profile", e);
    }
    return failure;
  }

  /** Why the latest write failed, if it did. */
  @Nullable KeepsakeException failure() {
    return failure;
  }
}
