package dev.keepsake.persistence.spi;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Runs saves one at a time, in order, on a thread that lives only while there are some. It is no
 * daemon and has a shutdown hook, so neither the end of {@code main} nor {@code System.exit} drops
 * a save.
 */
final class SaveQueue {
  /** Each pending save holds a snapshot, so a game that outruns its disk must wait. */
  static final int MAX_PENDING = 8;

  private record Job(String slot, Runnable work, CompletableFuture<Void> result) {}

  /** Held while a job works, but not while its future's callbacks run. */
  private final Object turn = new Object();

  private final Queue<Job> waiting = new ArrayDeque<>();
  private final List<Job> unfinished = new ArrayList<>();
  private @Nullable Thread worker;
  private boolean exiting;

  CompletableFuture<Void> submit(String slot, Runnable work) {
    Job job = new Job(slot, work, new CompletableFuture<>());
    waitWhile(() -> unfinished.size() >= MAX_PENDING);
    synchronized (this) {
      if (worker == null) {
        start();
      }
      waiting.add(job);
      unfinished.add(job);
    }
    return job.result;
  }

  /** Returns once the saves submitted so far, to the slots given, have ended one way or another. */
  void await(Predicate<String> slots) {
    List<Job> awaited;
    synchronized (this) {
      awaited = unfinished.stream().filter(job -> slots.test(job.slot)).toList();
    }
    waitWhile(() -> awaited.stream().anyMatch(unfinished::contains));
  }

  private void waitWhile(BooleanSupplier busy) {
    boolean interrupted = false;
    boolean stillBusy;
    synchronized (this) {
      while (busy.getAsBoolean() && !exiting && Thread.currentThread() != worker) {
        try {
          wait();
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
      stillBusy = busy.getAsBoolean();
    }
    if (stillBusy) {
      drain(); // The worker may be in a callback that called us, or that called System.exit.
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void start() {
    Thread hook = new Thread(this::exit, "keepsake-exit");
    Thread thread = new Thread(() -> work(hook), "keepsake-save");
    thread.setDaemon(false);
    thread.start();
    worker = thread;
    try {
      Runtime.getRuntime().addShutdownHook(hook);
    } catch (IllegalStateException alreadyExiting) {
      exiting = true;
    }
  }

  private void work(Thread hook) {
    do {
      drain();
    } while (!retire(hook));
  }

  private synchronized boolean retire(Thread hook) {
    if (!waiting.isEmpty()) {
      return false;
    }
    worker = null;
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException alreadyExiting) {
      exiting = true;
    }
    return true;
  }

  private void exit() {
    synchronized (this) {
      exiting = true;
      notifyAll();
    }
    drain();
  }

  private void drain() {
    while (true) {
      Job job;
      Throwable failure = null;
      synchronized (turn) {
        synchronized (this) {
          job = waiting.poll();
        }
        if (job == null) {
          return;
        }
        try {
          job.work.run();
        } catch (Throwable e) { // Running out of memory must reach the game too.
          failure = e;
        }
      }
      if (failure == null) {
        job.result.complete(null);
      } else {
        job.result.completeExceptionally(failure);
      }
      synchronized (this) {
        unfinished.remove(job);
        notifyAll();
      }
    }
  }
}
