package dev.keepsake.values.internal;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A lock for sections of a few nanoseconds. It takes one atomic instruction where a monitor takes
 * two, which is most of the cost of a write, and it allocates nothing even when contended. It is
 * not reentrant.
 */
final class StoreLock {
  private final AtomicInteger held = new AtomicInteger();

  void lock() {
    if (!held.compareAndSet(0, 1)) {
      await();
    }
  }

  void unlock() {
    held.setRelease(0);
  }

  void run(Runnable section) {
    lock();
    try {
      section.run();
    } finally {
      unlock();
    }
  }

  <T extends @Nullable Object> T get(Supplier<T> section) {
    lock();
    try {
      return section.get();
    } finally {
      unlock();
    }
  }

  private void await() {
    for (long tries = 0; held.get() != 0 || !held.compareAndSet(0, 1); tries++) {
      if (tries < 200) {
        Thread.onSpinWait();
      } else {
        LockSupport.parkNanos(20_000);
      }
    }
  }
}
