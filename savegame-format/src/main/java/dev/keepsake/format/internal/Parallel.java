package dev.keepsake.format.internal;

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

  /** Runs jobs 0 to {@code count - 1}. After a failure, those not yet begun are skipped. */
  @SuppressWarnings("unchecked") // A job throws only E, or what needs no declaring.
  public static <E extends Exception> void forEach(int count, Job<E> job) throws E {
    AtomicInteger next = new AtomicInteger();
    AtomicReference<Throwable> failure = new AtomicReference<>();
    Runnable work =
        () -> {
          try {
            for (int i = next.getAndIncrement(); i < count; i = next.getAndIncrement()) {
              job.run(i);
            }
          } catch (Throwable e) {
            failure.compareAndSet(null, e);
            next.set(count);
          }
        };
    Phaser working = new Phaser(1);
    int helpers = Math.min(count, Runtime.getRuntime().availableProcessors()) - 1;
    for (int i = 0; i < helpers; i++) {
      ForkJoinPool.commonPool()
          .execute(
              () -> {
                if (working.register() == 0) {
                  work.run();
                  working.arriveAndDeregister();
                }
              });
    }
    work.run();
    working.awaitAdvance(working.arriveAndDeregister());
    Throwable thrown = failure.get();
    if (thrown instanceof Error error) {
      throw error;
    } else if (thrown != null) {
      throw (E) thrown;
    }
  }
}
