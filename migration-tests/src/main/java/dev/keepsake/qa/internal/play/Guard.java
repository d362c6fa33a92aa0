package dev.keepsake.qa.internal.play;

import dev.keepsake.runtime.Vm;
import dev.keepsake.spi.Failures;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.ScriptStoppedError;

/**
 * Stops a script that does not end. Counting steps gives the same answer on every machine; the
 * timer is only for loops whose every turn is slow, such as one that grows a string.
 */
final class Guard implements AutoCloseable {
  /** How long one action, load or start may run. */
  enum Budget {
    FULL(50_000_000, Duration.ofSeconds(30)),
    /** For what has been stopped before: shrinking runs it many times. */
    TIGHT(2_000_000, Duration.ofSeconds(1)),
    /** For the one load of a migration, which must not be given up on lightly. */
    AMPLE(500_000_000, Duration.ofMinutes(2));

    private final long steps;
    private final Duration time;

    Budget(long steps, Duration time) {
      this.steps = steps;
      this.time = time;
    }
  }

  private static final long TICK_MILLIS = 200;
  private static final ScheduledThreadPoolExecutor TIMER = timer();

  private final Budget usual;
  private final Set<String> endless;
  private final ScheduledFuture<?> watch;
  private volatile Budget budget;
  private volatile @Nullable Vm vm;
  private volatile long started;
  private volatile boolean running;

  /** {@code endless} names what has been stopped, in this instance or another. */
  Guard(Budget usual, Set<String> endless) {
    this.usual = usual;
    this.endless = endless;
    budget = usual;
    watch =
        TIMER.scheduleWithFixedDelay(this::look, TICK_MILLIS, TICK_MILLIS, TimeUnit.MILLISECONDS);
  }

  private static ScheduledThreadPoolExecutor timer() {
    ScheduledThreadPoolExecutor timer =
        new ScheduledThreadPoolExecutor(
            1,
            task -> {
              Thread thread = new Thread(task, "keepsake-qa-guard");
              thread.setDaemon(true);
              return thread;
            });
    timer.setRemoveOnCancelPolicy(true);
    return timer;
  }

  /**
   * Stops a script that is past its time. The running script may overwrite the new limit with its
   * own count of steps, so this is done again at each tick.
   */
  private void look() {
    Vm watched = vm;
    if (watched != null && running && System.nanoTime() - started > budget.time.toNanos()) {
      watched.limitSteps(0);
    }
  }

  void watch(Vm machine) {
    vm = machine;
    machine.limitSteps(budget.steps);
  }

  /** Runs game code, and turns whatever goes wrong in it into {@link Trouble}. */
  <T> T run(String during, Supplier<T> code) {
    budget = endless.contains(during) ? Budget.TIGHT : usual;
    started = System.nanoTime();
    running = true;
    Vm watched = vm;
    if (watched != null) {
      watched.limitSteps(budget.steps);
    }
    try {
      return code.get();
    } catch (ScriptStoppedError e) {
      endless.add(during);
      throw new Trouble(during, String.valueOf(e.getMessage()), true);
    } catch (OutOfMemoryError e) {
      endless.add(during);
      throw new Trouble(
          during,
          "Java ran out of memory.\nLook for an endless loop, or give Java more with -Xmx.",
          true);
    } catch (RuntimeException
        | AssertionError
        | StackOverflowError
        | LinkageError
        | Sandbox.ExitError e) {
      throw new Trouble(during, Failures.describe(e), false);
    } finally {
      running = false;
    }
  }

  @Override
  public void close() {
    watch.cancel(false);
  }
}
