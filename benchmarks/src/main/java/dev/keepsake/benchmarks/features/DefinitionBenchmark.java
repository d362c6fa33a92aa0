package dev.keepsake.benchmarks.features;

import dev.keepsake.Keepsake;
import dev.keepsake.benchmarks.Games;
import dev.keepsake.benchmarks.Jmh;
import dev.keepsake.benchmarks.Results;
import dev.keepsake.benchmarks.Sampled;
import dev.keepsake.persistence.LoadReport;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A game with many definitions, of which it holds a few. */
@State(Scope.Thread)
public class DefinitionBenchmark extends Sampled {
  private static final int MANY = 320_000;

  @Param("4")
  public int definitions;

  private Keepsake game;

  @Setup
  public void play() {
    game = start();
    game.run("Bag[1].cost = 0");
  }

  @TearDown
  public void close() {
    game.close();
  }

  private Keepsake start() {
    Keepsake started =
        Games.of(
                """
        Items = {}
        for i = 1, %d do
          Items["item" .. i] = { cost = i, stats = { tags = { "a", "b" } }, use = function() return i end }
        end
        GameVar("Bag", function() return { Items.item1, Items.item2.use } end)
        """
                    .formatted(definitions / 4))
            .build();
    started.newGame();
    return started;
  }

  @Benchmark
  public void starting() {
    start().close();
  }

  @Benchmark
  public LoadReport reloading() {
    return game.reload();
  }

  @Benchmark
  public LoadReport savingAndLoading() {
    return game.load(game.saveToBytes());
  }

  public static void compare(Results report) {
    report.comparisons("320,000 definitions");
    report.comparison(
        "Starting",
        time("starting", MANY),
        "A tenth of them",
        time("starting", MANY / 10),
        "ms",
        12);
    report.comparison(
        "Reloading",
        time("reloading", MANY),
        "A tenth of them",
        time("reloading", MANY / 10),
        "ms",
        12);
    report.comparison(
        "Saving and loading",
        time("savingAndLoading", MANY),
        "A tenth of them",
        time("savingAndLoading", MANY / 10),
        "ms",
        1.5);
  }

  private static double time(String method, int count) {
    return Jmh.OURS.median(DefinitionBenchmark.class, method, "definitions", "" + count);
  }
}
