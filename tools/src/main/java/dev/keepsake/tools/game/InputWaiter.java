package dev.keepsake.tools.game;

import dev.keepsake.Keepsake;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/**
 * Waits for the console's input. For a served game the reading happens on another thread, so that
 * the game's own is free to run what the tools submit.
 */
record InputWaiter(Keepsake game, boolean served) {
  private static final int POLL_MILLIS = 10;

  private static final ExecutorService READER =
      Executors.newCachedThreadPool(
          work -> {
            Thread thread = new Thread(work, "console");
            thread.setDaemon(true);
            return thread;
          });

  /** Returns or throws what {@code read} does. */
  <T> T until(Supplier<T> read) throws InterruptedException {
    if (!served) {
      return read.get();
    }
    Future<T> input = READER.submit(read::get);
    while (true) {
      try {
        return input.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
      } catch (TimeoutException notYet) {
        game.deliver();
      } catch (ExecutionException e) {
        throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
      }
    }
  }

  /** Lets the reading look at the game, on the game's thread. */
  <T> T ask(Supplier<T> question) {
    return served ? game.submit(unused -> question.get()).join() : question.get();
  }
}
