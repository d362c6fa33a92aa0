package dev.keepsake.benchmarks.features;

import dev.keepsake.Keepsake;
import dev.keepsake.benchmarks.Jmh;
import dev.keepsake.benchmarks.Resources;
import dev.keepsake.benchmarks.Results;
import dev.keepsake.qa.Compatibility;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** The QA kit on the colony example. Each run is the first in its JVM, as it is in CI. */
@State(Scope.Thread)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@Warmup(iterations = 0)
@Measurement(iterations = 1)
@Fork(1)
public class QaBenchmark {
  private static final Path COLONY = Path.of("examples", "colony");
  private static final Path TODAY = COLONY.resolve("game");
  private static final Path RELEASED = COLONY.resolve("releases/2/game");

  @Param("0")
  public int saves;

  private Path corpus;

  @Setup
  public void makeCorpus() throws IOException {
    corpus = Resources.newFolder();
    try (Keepsake game = Keepsake.builder().scripts(RELEASED).seed(1).build()) {
      for (int i = 0; i < saves; i++) {
        game.newGame();
        game.run("for _ = 1, " + i % 10 + " do EndDay() end");
        Files.write(corpus.resolve(i + ".sav"), game.saveToBytes());
      }
    }
  }

  @TearDown
  public void removeCorpus() throws IOException {
    Resources.delete(corpus);
  }

  @Benchmark
  public void trials() {
    check(Compatibility.of(TODAY).from(RELEASED).tries(1000));
  }

  @Benchmark
  public void corpus() {
    check(Compatibility.of(TODAY).corpus(corpus).tries(20));
  }

  private static void check(Compatibility checks) {
    var report = checks.play(COLONY.resolve("play.lua")).run();
    if (!report.passed()) {
      throw new IllegalStateException(report.toString());
    }
  }

  public static void compare(Results report) {
    report.comparisons("The QA kit");
    report.comparison(
        "1,000 generated trials",
        Jmh.OURS.median(QaBenchmark.class, "trials"),
        "The budget",
        30,
        "s",
        1);
    report.comparison("A corpus of 3,000 saves", time(3000), "Of 300", time(300), "s", 10);
  }

  private static double time(int saves) {
    return Jmh.OURS.median(QaBenchmark.class, "corpus", "saves", "" + saves);
  }
}
