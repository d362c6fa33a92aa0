package dev.keepsake.format.internal;

import dev.keepsake.format.SaveException;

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

  /** A tenth is left to the collector and to the rest of the program. */
  private static long free() {
    Runtime runtime = Runtime.getRuntime();
    long used = runtime.totalMemory() - runtime.freeMemory();
    return (runtime.maxMemory() - used) / 10 * 9;
  }
}
