package dev.keepsake.persistence.spi;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveException.Reason;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.format.SaveView;
import dev.keepsake.format.spi.BlockWriter;
import dev.keepsake.format.spi.BodyReader;
import dev.keepsake.format.spi.BodyWriter;
import dev.keepsake.format.spi.merge.ProfileMerge;
import dev.keepsake.format.spi.proto.Manifest;
import dev.keepsake.persistence.Generation;
import dev.keepsake.persistence.ProfileStore;
import dev.keepsake.persistence.ProfileStore.Replacement;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.internal.ProfileErrors;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes a game's profile. It recovers a damaged one, and writes only what the game
 * changed.
 */
public final class StoredProfile {
  /**
   * The profile at a game's start.
   *
   * @param file null if there is none to use
   * @param problem what to tell the player, or null if all is well
   * @param writable false if the store may hold a profile that could not be read
   */
  public record Opened(@Nullable SaveFile file, @Nullable String problem, boolean writable) {}

  /**
   * What the store holds.
   *
   * @param intact the newest generation that decodes
   * @param loss why that is not the current one, or null if it is, or if there never was one
   */
  private record Found(@Nullable SaveFile intact, @Nullable SaveException loss) {
    boolean isDamaged() {
      return loss != null && loss.reason() != Reason.MISSING;
    }
  }

  private final SaveStore store;
  private final SaveLimits limits;

  /** The profile as this object last read or wrote it. */
  private @Nullable SaveFile latest;

  public StoredProfile(SaveStore store, SaveLimits limits) {
    this.store = store;
    this.limits = limits;
  }

  /** Reads the profile, and never throws. It writes only to replace one that is damaged or lost. */
  public synchronized Opened open() {
    try {
      ProfileStore profile = store.profile();
      Found found = find(profile);
      latest = found.intact;
      String problem = found.loss == null ? null : recover(profile, found, found.loss);
      return new Opened(latest == null || isBlank(latest) ? null : latest, problem, true);
    } catch (RuntimeException e) {
      String problem =
          e instanceof SaveException ? e.getMessage() : "Cannot read the profile: " + e;
      return new Opened(
          null,
          problem + "\nThe profile is left as it is, and changes to it are not saved.",
          false);
    }
  }

  /** Puts the intact generation in place, or a blank profile, and says what was done. */
  private String recover(ProfileStore profile, Found found, SaveException loss) {
    String used =
        found.intact == null
            ? "No earlier copy is intact, so it starts afresh."
            : "The copy from "
                + found.intact.header().time().truncatedTo(ChronoUnit.SECONDS)
                + " is used instead.";
    if (!found.isDamaged()) {
      used = "The current copy of " + profile + " is gone.\n" + used;
    } else {
      used = loss.problem() + ".\n" + used;
    }
    try {
      profile.update(
          () -> {
            Found now = find(profile);
            latest = now.intact;
            return now.loss == null
                ? Optional.empty()
                : Optional.of(
                    new Replacement(now.intact == null ? blank() : now.intact, now.isDamaged()));
          });
      return found.isDamaged() ? used + " The damaged one is set aside." : used;
    } catch (SaveException e) {
      return used + " The next write tries again to put that right.\n" + e.getMessage();
    }
  }

  /**
   * Applies to the stored profile what changed from {@code base} to {@code mine}, in one step for
   * all threads and processes, and returns once that is durable.
   *
   * @param base the {@code mine} of the last write that returned, or the state at the start
   * @throws SaveException if the store fails, or holds a profile that cannot be read
   */
  public synchronized void write(SaveFile base, SaveFile mine) {
    ProfileStore profile = store.profile();
    AtomicReference<SaveFile> result = new AtomicReference<>(mine);
    profile.update(
        () -> {
          Found found = find(profile);
          SaveFile theirs = found.loss == null ? found.intact : newerOf(found.intact, latest);
          SaveFile merged = theirs == null ? mine : ProfileMerge.merge(base, mine, theirs, limits);
          result.set(merged);
          return merged == theirs && found.loss == null
              ? Optional.empty()
              : Optional.of(new Replacement(merged, found.isDamaged()));
        });
    latest = result.get();
  }

  /**
   * Chooses what stands in for a damaged profile: the newest intact generation, or the copy that
   * this object last read or wrote. That copy is often the very one that was damaged, and then
   * nothing is lost.
   */
  private static @Nullable SaveFile newerOf(@Nullable SaveFile stored, @Nullable SaveFile own) {
    return own == null || (stored != null && stored.header().time().isAfter(own.header().time()))
        ? stored
        : own;
  }

  /**
   * Looks for the newest generation that decodes. It skips only those that are missing or damaged.
   * One that is too new, too large or on a failing disk may be intact, so that throws.
   */
  private Found find(ProfileStore profile) {
    SaveException loss;
    try {
      return new Found(read(profile, 0), null);
    } catch (SaveException e) {
      loss = requireLoss(e);
    }
    List<Generation> history = profile.history();
    for (Generation generation : history) {
      try {
        // Another process may have written the first profile since the read above.
        return new Found(
            read(profile, generation.number()), generation.number() == 0 ? null : loss);
      } catch (SaveException e) {
        loss.addSuppressed(requireLoss(e));
      }
    }
    return new Found(null, history.isEmpty() && loss.reason() == Reason.MISSING ? null : loss);
  }

  private static SaveException requireLoss(SaveException e) {
    return switch (e.reason()) {
      case MISSING, DAMAGED, FOREIGN -> e;
      default -> throw e;
    };
  }

  private SaveFile read(ProfileStore profile, int generation) {
    SaveFile file = profile.read(generation);
    return ProfileErrors.attempt("read", profile, () -> SaveView.of(file, limits).file());
  }

  /** What takes the place of a damaged profile that has no intact generation. */
  private SaveFile blank() {
    SaveHeader header =
        new SaveHeader(
            "",
            Instant.EPOCH,
            Duration.ZERO,
            0,
            null,
            "",
            SaveHeader.Kind.MANUAL,
            Map.of(),
            List.of());
    BodyWriter body = new BodyWriter(limits);
    BlockWriter block = body.newBlock();
    block.beginList(0);
    block.nil();
    return body.finish(
        header, new byte[0], Manifest.newBuilder(), List.of(body.compress(block)), 1);
  }

  private boolean isBlank(SaveFile file) {
    Manifest manifest = new BodyReader(file, limits).manifest();
    return manifest.getVariablesCount() == 0 && manifest.getFixupsCount() == 0;
  }
}
