package dev.keepsake.format.spi;

import java.util.Objects;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Shares a few large jobs between the calling thread and the common pool. Unlike a parallel stream,
 * it throws a job's own exception, leaves no job running when it does, and never waits for a pool
 * that the game keeps busy.
 */
public final class Parallel {
  /** One of the jobs. */
  public interface Job<E extends Exception> {
    void run(int index) throws E;
  }

  private Parallel() {}

  /** How many threads can run at once. */
  public static int cores() {
    return Runtime.getRuntime().availableProcessors();
  }

  /** Runs jobs 0 to {@code count - 1}. After a failure, those not yet begun are skipped. */
  @SuppressWarnings("unchecked") // A job throws only E, or what needs no declaring.
  public static <E extends Exception> void forEach(int count, int threads, Job<E> job) throws E {
    AtomicInteger next = new AtomicInteger();
    Throwable[] failure = new Throwable[1];
    Runnable work =
        () -> {
          try {
            for (int i = next.getAndIncrement(); i < count; i = next.getAndIncrement()) {
              job.run(i);
            }
          } catch (Throwable e) {
            failure[0] = e; // This must allocate nothing, as the heap may be full.
            next.set(count);
          }
        };
    // A helper that a busy pool has yet to start must not keep the jobs' data alive.
    AtomicReference<Runnable> offered = new AtomicReference<>(work);
    Phaser working = new Phaser(1);
    int helpers = Math.min(count, threads) - 1;
    for (int i = 0; i < helpers; i++) {
      ForkJoinPool.commonPool()
          .execute(
              () -> {
                if (working.register() == 0) {
                  Objects.requireNonNull(offered.get()).run();
                  working.arriveAndDeregister();
                }
              });
    }
    work.run();
    working.awaitAdvance(working.arriveAndDeregister());
    offered.set(() -> {});
    Throwable thrown = failure[0];
    if (thrown instanceof Error error) {
      throw error;
    } else if (thrown != null) {
      throw (E) thrown;
    }
  }
}
