package dev.keepsake.internal.game;

import java.util.stream.Stream;

/**
 * Writes the profile of a game that was never closed, as the JVM exits. That is safe only if the
 * game's thread cannot go on: it has ended, or it is the one that is exiting.
 */
final class ExitHook {
  private final ProfileKeeper profile;
  private final Thread hook = new Thread(this::run, "keepsake-profile");
  private volatile Thread gameThread = Thread.currentThread();

  ExitHook(ProfileKeeper profile) {
    this.profile = profile;
    unlessExiting(() -> Runtime.getRuntime().addShutdownHook(hook));
  }

  void usedBy(Thread thread) {
    if (gameThread != thread) {
      gameThread = thread;
    }
  }

  private void run() {

    boolean exiting =
        Stream.of(gameThread.getStackTrace())
            .anyMatch(
                call ->
                    call.getClassName().equals("java.lang.Runtime")
                        && call.getMethodName().equals("exit"));
    if (exiting || !gameThread.isAlive()) {
      profile.close();
    }
  }

  void remove() {
    unlessExiting(() -> Runtime.getRuntime().removeShutdownHook(hook));
  }

  private static void unlessExiting(Runnable step) {
    try {
      step.run();
    } catch (IllegalStateException exiting) {
      // The hooks have begun, and can no longer be changed.
    }
  }
}
