package dev.keepsake.internal.game;

import dev.keepsake.KeepsakeException;
import org.jspecify.annotations.Nullable;

/** What an instance is in the middle of, which decides the calls that it allows. */
public final class Phase {
  /** Whether the scripts may declare: until the first game, map or load, and during a reload. */
  boolean loading = true;

  boolean scriptsAreRunning;

  /** Whether the top level of a module that play required is running, which is loading too. */
  boolean moduleIsLoading;

  boolean announcingReload;
  boolean closed;

  /** What is under way that cannot be interrupted, as in "by a fixup", or null. */
  private @Nullable String busy;

  /** Whether the game's own files are running, as opposed to a driver after them. */
  public boolean scriptsAreRunning() {
    return scriptsAreRunning;
  }

  /**
   * Whether the next reload runs the present code again: the scripts, or a handler of ReloadLua.
   */
  public boolean willRunAgain() {
    return scriptsAreRunning || announcingReload;
  }

  boolean isBusy() {
    return busy != null;
  }

  /** Throws if the call would cut into a step that must be whole. */
  void requireIdle(String call) {
    if (closed) {
      throw new KeepsakeException(call + " was called after this Keepsake was closed.");
    } else if (busy != null) {
      throw notNow(call, busy);
    }
  }

  static KeepsakeException notNow(String call, String when) {
    return new KeepsakeException(
        call + " cannot be called " + when + ".\nCall it once that has finished.");
  }

  /** Runs a step during which no game, map, save, load or reload may start or end. */
  void exclusively(String during, Runnable step) {
    String outer = busy;
    busy = during;
    try {
      step.run();
    } finally {
      busy = outer;
    }
  }
}
