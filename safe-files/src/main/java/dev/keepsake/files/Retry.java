package dev.keepsake.files;

import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Repeats file operations that Windows refuses while a virus scanner, an indexer or a cloud sync
 * has the file open. One instance waits about two seconds in all, however many steps and threads
 * share it.
 */
public final class Retry {
  /** An operation that can be run again after it has failed. */
  public interface Step<T> {
    /** Makes one attempt. */
    T run() throws IOException;
  }

  private static final int PAUSES = 9;
  private static final long FIRST_PAUSE_MILLIS = 4;

  private final AtomicInteger pauses = new AtomicInteger();

  /**
   * Runs a step at least once. An interrupt does not fail it, since a game that is told to stop
   * saves on its way out; the thread is still interrupted afterwards.
   */
  public <T> T run(Step<T> step) throws IOException {
    boolean interrupted = false;
    try {
      while (true) {
        interrupted |= Thread.interrupted();
        try {
          return step.run();
        } catch (IOException e) {
          int pause =
              mayBeHeld(e) || e instanceof ClosedByInterruptException
                  ? pauses.getAndIncrement()
                  : PAUSES;
          if (pause >= PAUSES) {
            throw e;
          }
          try {
            Thread.sleep(FIRST_PAUSE_MILLIS << pause);
          } catch (InterruptedException woken) {
            interrupted = true;
          }
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /**
   * Whether a failure can mean that another program has the file open. A sharing violation has no
   * class of its own, and its text is in the user's language.
   */
  public static boolean mayBeHeld(IOException e) {
    return e.getClass() == FileSystemException.class || e instanceof AccessDeniedException;
  }
}
