package dev.keepsake.format.spi;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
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
  private static final int SAMPLE_BITS = 7;
  private static final int ONE_IN = 1 << SAMPLE_BITS;

  // Bytes of heap for an object.
  private static final int NUMBER_BYTES = 24;
  private static final int STRING_BYTES = 52;

  /** Strings of this length or more are all followed, since missing one would matter. */
  private static final int LARGE = 512;

  /** Sharing is worth its time once it saves this share of the heap. */
  private static final int WORTHWHILE = 32;

  private final long scramble = ThreadLocalRandom.current().nextLong() | 1;
  private final Set<Long> seen = ConcurrentHashMap.newKeySet();
  private final Set<Long> seenAgain = ConcurrentHashMap.newKeySet();
  private final LongAdder distinct = new LongAdder();
  private final LongAdder distinctBytes = new LongAdder();
  private final LongAdder repeatedBytes = new LongAdder();

  void addNumber(double number) {
    long hash = scrambled(Double.doubleToRawLongBits(number));
    if (isSampled(hash) && !SharedValues.isSmall(number)) {
      follow(hash, NUMBER_BYTES, ONE_IN);
    }
  }

  /** Adds strings that are each followed by a zero, and returns how many they are. */
  int addEndedStrings(byte[] bytes, int from, int to) {
    int count = 0;
    for (int start = from; start < to; count++) {
      // One loop both hashes the string and finds its end.
      long hash = 0;
      int at = start;
      long word = Zeros.word(bytes, at, to);
      while (Zeros.in(word) == 0) {
        hash = scrambled(hash ^ word);
        at += Long.BYTES;
        word = Zeros.word(bytes, at, to);
      }
      int rest = Long.numberOfTrailingZeros(Zeros.in(word)) / Byte.SIZE;
      if (at + rest >= to) {
        break;
      }
      addString(scrambled(hash ^ (word & ((1L << (rest * Byte.SIZE)) - 1))), at + rest - start);
      start = at + rest + 1;
    }
    return count;
  }

  void addString(long hash, int length) {
    if (length >= LARGE) {
      follow(hash, STRING_BYTES + length, 1);
    } else if (isSampled(hash)) {
      follow(hash, STRING_BYTES + length, ONE_IN);
    }
  }

  private long scrambled(long value) {
    return (value ^ (value >>> 32)) * scramble;
  }

  private static boolean isSampled(long hash) {
    return hash >>> (Long.SIZE - SAMPLE_BITS) == 1;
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
