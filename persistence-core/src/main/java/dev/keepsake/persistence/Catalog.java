package dev.keepsake.persistence;

import dev.keepsake.files.UserFolders;
import dev.keepsake.format.SaveLimits;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Answers questions about what is inside a store's saves. Each is decoded once, and what was
 * learned is kept in a cache that changes no result if it is deleted, damaged or in use.
 *
 * <p>A catalog is safe for several threads, and holds nothing open between calls.
 */
public final class Catalog {
  /** Hears, on the asking thread, of each save that is done. Throwing stops the query. */
  @FunctionalInterface
  public interface Progress {
    /** Reports to nobody. */
    Progress NONE = (done, total) -> {};

    /** Hears that {@code done} saves have been looked at, out of {@code total}. */
    void update(int done, int total);
  }

  /**
   * An answer.
   *
   * @param saves those that were asked for, newest first
   * @param unreadable the slots that could not be looked into, each with its problem
   * @param decoded how many saves were new to the cache
   */
  public record Result(List<CatalogEntry> saves, List<SlotInfo> unreadable, int decoded) {
    public Result {
      saves = List.copyOf(saves);
      unreadable = List.copyOf(unreadable);
    }
  }

  private final SaveStore store;
  private final Path cache;
  private final SaveLimits limits;

  private Catalog(SaveStore store, Path cache, SaveLimits limits) {
    this.store = store;
    this.cache = cache;
    this.limits = limits;
  }

  /** A catalog with the default limits, which keeps its file in the user's cache folder. */
  public static Catalog of(SaveStore store) {
    return new Catalog(store, UserFolders.cache(), SaveLimits.DEFAULT);
  }

  /** Keeps the cache in another folder, which must not be one that players trade or sync. */
  public Catalog withCache(Path folder) {
    return new Catalog(store, folder, limits);
  }

  /** Decodes saves under the game's own limits. One that is past them counts as unreadable. */
  public Catalog withLimits(SaveLimits limits) {
    return new Catalog(store, cache, limits);
  }

  /** Finds the saves that meet every {@link Condition}. With none, that is all of them. */
  public Result find(String... conditions) {
    return find(Arrays.stream(conditions).map(Condition::parse).toList(), Progress.NONE);
  }

  /** As {@link #find(String...)}, with conditions that are already parsed, and with progress. */
  public Result find(List<Condition> conditions, Progress progress) {
    return new Scan(store, limits)
        .run(cache, save -> conditions.stream().allMatch(each -> each.test(save)), progress);
  }

  /**
   * Picks the newest save of each {@link CatalogEntry#shape shape} and {@code SavegameVersion}: a
   * few that exercise loading as all of them would.
   */
  public Result onePerShape(Progress progress) {
    Set<String> met = new HashSet<>();
    return new Scan(store, limits)
        .run(
            cache, save -> met.add(save.header().savegameVersion() + " " + save.shape()), progress);
  }
}
