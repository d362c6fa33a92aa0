package dev.keepsake.values;

import java.lang.management.ManagementFactory;

/** Counts the bytes that a task allocates on this thread. */
public final class Allocations {
  private Allocations() {}

  /** The least of a few runs, which leaves out class loading. */
  public static long of(Runnable task, Runnable beforeEach) {
    var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    long least = Long.MAX_VALUE;
    for (int run = 0; run < 3; run++) {
      beforeEach.run();
      long before = threads.getCurrentThreadAllocatedBytes();
      task.run();
      least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
    }
    return least;
  }
}
