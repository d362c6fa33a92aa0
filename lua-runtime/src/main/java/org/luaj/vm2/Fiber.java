package org.luaj.vm2;

import static org.luaj.vm2.LuaValue.NONE;

import java.lang.ref.Cleaner;
import java.lang.ref.WeakReference;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** Runs a coroutine's code on another thread while its resumer waits, and can park it there. */
@NullMarked
final class Fiber {
  private static final Executor THREADS =
      new ThreadPoolExecutor(
          0, Integer.MAX_VALUE, 1, TimeUnit.SECONDS, new SynchronousQueue<>(), Fiber::newThread);

  private final WeakReference<Object> owner;

  // The two semaphores pass control back and forth, and order all access to the other fields.
  private final Semaphore resumed = new Semaphore(0);
  private final Semaphore paused = new Semaphore(0);
  private Varargs message = NONE;
  private @Nullable Throwable failure;
  private boolean parked;
  private boolean watched;
  private volatile boolean abandoned;

  /** Makes a fiber that is abandoned once {@code owner} is collected. */
  Fiber(Object owner) {
    this.owner = new WeakReference<>(owner);
  }

  private static Thread newThread(Runnable work) {
    Thread thread = new Thread(null, work, "Lua coroutine", 0, false);
    thread.setDaemon(true);
    return thread;
  }

  /** Wakes the parked code or, if there is none, runs {@code body}, until it parks or ends. */
  Varargs resume(Varargs arguments, UnaryOperator<Varargs> body) {
    message = arguments;
    if (parked) {
      parked = false;
      resumed.release();
    } else {
      ClassLoader loader = Thread.currentThread().getContextClassLoader();
      THREADS.execute(() -> run(body, loader));
    }
    paused.acquireUninterruptibly();
    Throwable thrown = failure;
    failure = null;
    if (thrown instanceof Error error) {
      throw error;
    } else if (thrown != null) {
      throw thrown instanceof LuaError error ? error : new LuaError(thrown);
    }
    return takeMessage();
  }

  private void run(UnaryOperator<Varargs> body, @Nullable ClassLoader loader) {
    Thread.currentThread().setContextClassLoader(loader);
    try {
      message = body.apply(takeMessage());
    } catch (Throwable e) {
      failure = e;
    } finally {
      paused.release();
    }
  }

  /** Hands {@code values} to the resumer, and returns the arguments of the next resume. */
  Varargs park(Varargs values) {
    if (!abandoned) {
      if (!watched) {
        watched = true;
        Orphans.watch(Objects.requireNonNull(owner.get()), new WeakReference<>(this));
      }
      message = values;
      parked = true;
      paused.release();
      resumed.acquireUninterruptibly();
    }
    if (abandoned) {
      throw new OrphanedThread();
    }
    return takeMessage();
  }

  private Varargs takeMessage() {
    Varargs taken = message;
    message = NONE;
    return taken;
  }

  boolean isParked() {
    return parked;
  }

  /** Unwinds the parked code, if there is any, and waits until it has. */
  void abandon() {
    release();
    if (parked) {
      parked = false;
      paused.acquireUninterruptibly();
    }
  }

  private void release() {
    abandoned = true;
    resumed.release();
  }

  /** Apart, so that the cleaner's thread starts only when a fiber first parks. */
  private static final class Orphans {
    private static final Cleaner CLEANER = Cleaner.create();

    /** The fiber is held weakly: one that is parked is kept by its thread. */
    static void watch(Object owner, WeakReference<Fiber> fiber) {
      CLEANER.register(
          owner,
          () -> {
            Fiber orphan = fiber.get();
            if (orphan != null) {
              orphan.release();
            }
          });
    }
  }
}
