package dev.keepsake.format.internal;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/**
 * Estimates how often a save's numbers, or its strings, recur. A game may hold one object in a
 * million places, and a load that made one for each would need several times the game's heap. But
 * finding the equal ones takes time, which is wasted on a save that has few.
 *
 * <p>It follows every use of the values whose hashes fall in a small sample. Several threads can
 * add to it at once.
 */
final class Recurrence {
  private static final int ONE_IN = 128;

  /** Values that take this many bytes are all followed, since missing one would matter. */
  private static final int LARGE = 512;

  /** Sharing is worth its time once it saves this share of the heap. */
  private static final int WORTHWHILE = 32;

  private final Set<Long> seen = ConcurrentHashMap.newKeySet();
  private final Set<Long> seenAgain = ConcurrentHashMap.newKeySet();
  private final LongAdder distinct = new LongAdder();
  private final LongAdder distinctBytes = new LongAdder();
  private final LongAdder repeatedBytes = new LongAdder();

  /** Notes a use of a value whose object takes so many bytes. */
  void add(long hash, int bytes) {
    if (bytes >= LARGE) {
      follow(hash, bytes, 1);
    } else if (hash % ONE_IN == 0) {
      follow(hash, bytes, ONE_IN);
    }
  }

  private void follow(long hash, int bytes, long weight) {
    if (seen.add(hash)) {
      distinct.add(weight);
      distinctBytes.add(weight * bytes);
    } else {
      seenAgain.add(hash);
      repeatedBytes.add(weight * bytes);
    }
  }

  /** About how many different values there are. */
  long distinct() {
    return distinct.sum();
  }

  /** About how many of them are used more than once. */
  long recurring() {
    return (long) seenAgain.size() * ONE_IN;
  }

  /** About how much heap one object for each different value takes. */
  long heap() {
    return distinctBytes.sum();
  }

  /** Whether an object for each use would add much to a world that takes so many bytes. */
  boolean isWorthSharing(long world) {
    return repeatedBytes.sum() > world / WORTHWHILE;
  }
}
