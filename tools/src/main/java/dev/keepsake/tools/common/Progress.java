package dev.keepsake.tools.common;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.function.BooleanSupplier;
import org.jline.terminal.spi.SystemStream;
import org.jline.terminal.spi.TerminalProvider;

/**
 * A bar on standard error. It appears only on a terminal, and only once the work has taken a while.
 */
public final class Progress implements AutoCloseable {
  private static final int WIDTH = 30;
  private static final int PATIENCE_MILLIS = 500;
  private static final int FRAME_MILLIS = 100;

  private final PrintWriter err;
  private final String label;
  private final Thread painter;
  private double fraction = Double.NaN;
  private int frames;
  private boolean closed;

  Progress(PrintWriter err, String label, BooleanSupplier visible) {
    this.err = err;
    this.label = label;
    painter = new Thread(() -> paintUntilClosed(visible), "progress");
    painter.setDaemon(true);
  }

  /** Starts a bar for work that prints nothing until the bar is closed. */
  public static Progress start(PrintWriter err, String label) {
    return new Progress(err, label, () -> isTerminal(SystemStream.Error)).started();
  }

  /** Starts a bar for work that writes to standard output, which the bar must not mix with. */
  public static Progress besideOutput(PrintWriter err, String label) {
    return new Progress(
            err, label, () -> isTerminal(SystemStream.Error) && !isTerminal(SystemStream.Output))
        .started();
  }

  Progress started() {
    painter.start();
    return this;
  }

  private static boolean isTerminal(SystemStream stream) {
    try {
      return !"dumb".equals(System.getenv("TERM"))
          && TerminalProvider.load("jni").isSystemStream(stream);
    } catch (IOException | LinkageError unsupportedPlatform) {
      return false;
    }
  }

  /** Until this is called, the bar shows only that work goes on. */
  public synchronized void update(long done, long total) {
    fraction = total > 0 ? Math.min(1, (double) done / total) : Double.NaN;
  }

  private void paintUntilClosed(BooleanSupplier visible) {
    try {
      Thread.sleep(PATIENCE_MILLIS);
      if (visible.getAsBoolean()) {
        while (paint()) {
          Thread.sleep(FRAME_MILLIS);
        }
      }
    } catch (InterruptedException finished) {
      Thread.currentThread().interrupt();
    }
  }

  synchronized boolean paint() {
    if (!closed) {
      boolean known = !Double.isNaN(fraction);
      String bar =
          known ? "#".repeat((int) (fraction * WIDTH)) : " ".repeat(frames % (WIDTH - 2)) + "###";
      String percent = known ? (int) (fraction * 100) + "%" : "";
      err.print("\r" + label + " [" + bar + " ".repeat(WIDTH - bar.length()) + "] " + percent);
      err.flush();
      frames++;
    }
    return !closed;
  }

  /** Erases the bar. */
  @Override
  public synchronized void close() {
    closed = true;
    painter.interrupt();
    if (frames > 0) {
      err.print("\r" + " ".repeat(label.length() + WIDTH + " [] 100%".length()) + "\r");
      err.flush();
    }
  }
}
