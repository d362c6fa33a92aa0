package dev.keepsake.format.spi;

import dev.keepsake.format.SaveException;
import java.util.Set;

/** Refuses a save that would exhaust the heap, before its memory is allocated. */
public final class Heap {
  private Heap() {}

  /** Throws {@link SaveException} unless about so many more bytes fit. */
  public static void require(long bytes) {
    if (bytes > free() && bytes < Runtime.getRuntime().maxMemory()) {
      System.gc(); // Garbage counts as used, and must not cost a player a load.
    }
    if (bytes > free()) {
      throw new SaveException(
          SaveException.Reason.TOO_LARGE,
          "the save needs about "
              + (bytes >> 20)
              + " MiB of memory, and "
              + (free() >> 20)
              + " are free",
          "If it is a real save, give Java more with -Xmx.");
    }
  }

  /** Adds to a set, after checking now and then that the heap would hold one of twice its size. */
  public static <T> boolean add(Set<T> set, T member) {
    boolean added = set.add(member);
    if (added && set.size() >= 1 << 16 && Integer.bitCount(set.size()) == 1) {
      require(64L * set.size());
    }
    return added;
  }

  /** A tenth is left to the collector and to the rest of the program. */
  static long free() {
    Runtime runtime = Runtime.getRuntime();
    long used = runtime.totalMemory() - runtime.freeMemory();
    return (runtime.maxMemory() - used) / 10 * 9;
  }
}
