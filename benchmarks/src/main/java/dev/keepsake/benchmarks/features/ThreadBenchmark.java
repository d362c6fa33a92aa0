package dev.keepsake.benchmarks.features;

import dev.keepsake.Keepsake;
import dev.keepsake.benchmarks.Brief;
import dev.keepsake.benchmarks.Games;
import dev.keepsake.benchmarks.Jmh;
import dev.keepsake.benchmarks.Resources;
import dev.keepsake.benchmarks.Results;
import dev.keepsake.benchmarks.Sampled;
import dev.keepsake.benchmarks.saving.Collected;
import dev.keepsake.benchmarks.saving.KeepsakeBenchmark;
import dev.keepsake.persistence.LoadReport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.luaj.vm2.LuaValue;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Resuming coroutines, and a world of sleeping threads. */
public class ThreadBenchmark {
  private static final int MANY = 100_000;
  private static final int PAUSES = 60;

  private ThreadBenchmark() {}

  /** The world, with its threads or with plain tables of the same state. */
  @State(Scope.Thread)
  public static class Sleepers {
    @Param("1")
    public int count;

    @Param("false")
    public boolean plain;

    Keepsake game;
    byte[] bytes;

    private Path saves;

    @Setup
    public void start() throws IOException {
      saves = Resources.newFolder();
      game =
          Games.of(
                  "COUNT, PLAIN = "
                      + count
                      + ", "
                      + plain
                      + " "
                      + Resources.text("worlds/sleepers.lua"))
              .saves(saves)
              .build();
      game.newGame();
      game.endFrame(0);
      bytes = game.saveToBytes();
      game.load(bytes);
      if (game.threads().all().size() != (plain ? 0 : count)) {
        throw new IllegalStateException("The result is wrong.");
      }
    }

    @TearDown
    public void close() throws IOException {
      game.close();
      Resources.delete(saves);
    }
  }

  /** The world, with a background save that ends before the next begins. */
  @State(Scope.Thread)
  public static class InBackground extends Sleepers {
    CompletableFuture<String> pending = CompletableFuture.completedFuture("");

    @TearDown(Level.Invocation)
    public void awaitSave() {
      pending.join();
    }
  }

  /** Saves and loads. */
  @State(Scope.Thread)
  public static class Saving extends Sampled {

    @Benchmark
    public byte[] save(Sleepers world) {
      return world.game.saveToBytes();
    }

    @Benchmark
    public LoadReport load(Sleepers world) {
      return world.game.load(world.bytes);
    }

    @Benchmark
    public LoadReport loadAlone(Sleepers world, Collected heap) {
      return load(world);
    }

    @Benchmark
    public byte[] saveAlone(Sleepers world, Collected heap) {
      return save(world);
    }

    @Benchmark
    public void pause(InBackground world) {
      world.pending = world.game.saveAsync("auto");
    }
  }

  /** A frame in which nothing is due, and 1,000 resumes. */
  @State(Scope.Thread)
  public static class Playing extends Brief {
    private LuaValue resume;

    @Setup
    public void start() {
      resume = Games.of(Resources.text("resumes.lua")).build().globals().get("Resume");
    }

    @Benchmark
    public void idle(Sleepers world) {
      world.game.endFrame(1e-6);
    }

    @Benchmark
    public LuaValue resumes() {
      return resume.call();
    }
  }

  public static void compare(Results report) throws IOException {
    report.comparisons("Coroutines and threads");
    report.comparison(
        "A resume",
        Jmh.OURS.median(Playing.class, "resumes"),
        "In `lua5.2`",
        Jmh.figures(List.of("lua5.2", "-"), Resources.text("resumes.lua"))[0],
        "ns",
        2);
    report.comparison(
        "Saving 100,000 sleeping threads",
        time("save", false),
        "The same state as tables",
        time("save", true),
        "ms",
        3);
    report.comparison(
        "Loading them",
        time("load", false),
        "The same state as tables",
        time("load", true),
        "ms",
        3);
    report.comparison(
        "Saving after a full collection",
        time("saveAlone", false),
        "The same state as tables",
        time("saveAlone", true),
        "ms",
        3);
    report.comparison(
        "Loading after a full collection",
        time("loadAlone", false),
        "The same state as tables",
        time("loadAlone", true),
        "ms",
        3);
    report.inTurns(
        "Their pause",
        () -> Jmh.OURS.medianOfCalls(PAUSES, Saving.class, "pause", "count", "" + MANY),
        "The colony's",
        () -> Jmh.OURS.medianOfCalls(PAUSES, KeepsakeBenchmark.class, "pause"),
        "ms",
        1);
    report.inTurns(
        "A frame with nothing due",
        () -> idle(MANY),
        "With 1,000 threads",
        () -> idle(1000),
        "ns",
        1.2);
  }

  private static double time(String method, boolean plain) {
    return Jmh.OURS.mean(Saving.class, method, "count", "" + MANY, "plain", "" + plain);
  }

  private static double idle(int count) {
    return Jmh.OURS.median(Playing.class, "idle", "count", "" + count) * 1000;
  }
}
