package dev.keepsake.benchmarks.saving;

import static dev.keepsake.benchmarks.Rounds.median;

import dev.keepsake.benchmarks.Jmh;
import dev.keepsake.benchmarks.Results;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** The worst frame in the whole of a background save, in a game that runs at 60 frames a second. */
public final class Frames {
  private static final long FRAME_NANOS = 1_000_000_000 / 60;
  private static final int WARM_UP = 10;
  private static final int SAVES = 11;
  private static final int FRAMES_BETWEEN = 9;

  private Frames() {}

  /** Prints the milliseconds of a usual frame of that world, and of a usual save's worst. */
  public static void main(String[] args) throws IOException {
    KeepsakeBenchmark.Fresh world = new KeepsakeBenchmark.Fresh();
    world.world = args[0];
    world.objects = "none";
    world.start();
    System.gc();
    double[] usual = new double[SAVES];
    double[] worst = new double[SAVES];
    for (int save = -WARM_UP; save < SAVES; save++) {
      double[] between = new double[FRAMES_BETWEEN];
      Arrays.setAll(between, unused -> frame(world));
      double longest = 0;
      world.pending = world.game.saveAsync("auto");
      do {
        longest = Math.max(longest, frame(world));
      } while (!world.pending.isDone());
      world.awaitSave();
      if (save >= 0) {
        usual[save] = median(between);
        worst[save] = longest;
      }
    }
    world.close();
    System.out.println(median(usual) + "\n" + median(worst));
  }

  /** Plays a frame, waits out the rest of its time, and returns the milliseconds that it took. */
  private static double frame(KeepsakeBenchmark.Fresh world) {
    long start = System.nanoTime();
    world.frame.call();
    long taken = System.nanoTime() - start;
    LockSupport.parkNanos(FRAME_NANOS - taken);
    return (double) taken / 1e6;
  }

  public static void compare(Results report) throws IOException {
    report.comparisons("The worst frame of a background save");
    for (String world : List.of("colony", "colony x10")) {
      double[] times = Jmh.OURS.figures(Frames.class, world);
      report.comparison(
          world, times[1], "A usual frame", times[0], "ms", world.equals("colony") ? 3 : 1.5);
    }
  }
}
