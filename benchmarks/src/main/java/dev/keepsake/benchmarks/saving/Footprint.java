package dev.keepsake.benchmarks.saving;

import dev.keepsake.Keepsake;
import dev.keepsake.benchmarks.Games;
import dev.keepsake.benchmarks.Resources;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;

/** Prints, in bytes, a world's save, its heap, and the most extra heap that saving it held. */
public final class Footprint {
  private Footprint() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Path saves = Resources.newFolder();
    try (Keepsake warm = Games.of("").saves(saves).build();
        Keepsake game = Games.of(World.parse(args[0]).script()).saves(saves).build()) {
      warm.newGame();
      warm.saveAsync("warm").join();
      awaitRehearsal();
      long empty = liveHeap();
      game.newGame();
      long world = liveHeap();
      System.out.println(game.saveToBytes().length);
      System.out.println(world - empty);

      // Each collection stops the saving thread, wherever it has got to.
      CompletableFuture<String> save = game.saveAsync("auto");
      long peak = world;
      while (!save.isDone()) {
        peak = Math.max(peak, liveHeap());
        Thread.sleep(2);
      }
      System.out.println(peak - world);
    }
    Resources.delete(saves);
  }

  /** Its made-up game would count as part of the empty heap. */
  private static void awaitRehearsal() throws InterruptedException {
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (thread.getName().equals("keepsake-rehearsal")) {
        thread.join();
      }
    }
  }

  private static long liveHeap() {
    System.gc();
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getCollectionUsage() != null)
        .mapToLong(pool -> pool.getCollectionUsage().getUsed())
        .sum();
  }
}
