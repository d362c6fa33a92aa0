package dev.keepsake.benchmarks.features;

import dev.keepsake.Keepsake;
import dev.keepsake.benchmarks.Games;
import dev.keepsake.benchmarks.Jmh;
import dev.keepsake.benchmarks.Resources;
import dev.keepsake.benchmarks.Results;
import dev.keepsake.benchmarks.Sampled;
import dev.keepsake.benchmarks.saving.World;
import dev.keepsake.persistence.Catalog;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.SlotInfo;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** A folder of 10,000 different saves of a colony with 2,000 tables. */
@State(Scope.Thread)
public class SlotBenchmark extends Sampled {
  private static final int SLOTS = 10_000;

  @Param("")
  public String folder;

  private Path cache;

  @Setup(Level.Iteration)
  public void emptyCache() throws IOException {
    cache = Resources.newFolder();
  }

  @TearDown(Level.Iteration)
  public void removeCache() throws IOException {
    Resources.delete(cache);
  }

  /** A catalog that has seen every save. */
  @State(Scope.Thread)
  public static class Seen {
    Path cache;

    @Setup
    public void fill(SlotBenchmark saves) throws IOException {
      cache = Resources.newFolder();
      saves.find(cache, SLOTS);
    }

    @TearDown
    public void remove() throws IOException {
      Resources.delete(cache);
    }
  }

  @Benchmark
  public List<SlotInfo> list() {
    List<SlotInfo> slots = SaveStore.folder(Path.of(folder)).list();
    require(slots.size() == SLOTS && slots.stream().noneMatch(SlotInfo::damaged));
    return slots;
  }

  @Benchmark
  public int bareRead() throws IOException {
    byte[] buffer = new byte[1024];
    int read = 0;
    try (DirectoryStream<Path> files = Files.newDirectoryStream(Path.of(folder))) {
      for (Path file : files) {
        try (InputStream in = Files.newInputStream(file)) {
          read += in.read(buffer);
        }
      }
    }
    require(read == SLOTS * buffer.length);
    return read;
  }

  @Benchmark
  @BenchmarkMode(Mode.SingleShotTime)
  @Warmup(iterations = 1)
  @Measurement(iterations = 1)
  public Catalog.Result firstFind() {
    return find(cache, SLOTS);
  }

  @Benchmark
  public Catalog.Result repeatedFind(Seen seen) {
    return find(seen.cache, 0);
  }

  private Catalog.Result find(Path in, int decoded) {
    Catalog.Result result =
        Catalog.of(SaveStore.folder(Path.of(folder))).withCache(in).find("Gold < 0");
    require(result.saves().size() == SLOTS / 100 && result.decoded() == decoded);
    return result;
  }

  private static void require(boolean right) {
    if (!right) {
      throw new IllegalStateException("The result is wrong.");
    }
  }

  public static void compare(Results report) throws IOException {
    Path saves = Resources.newFolder();
    try (Keepsake game =
        Games.of(new World("colony", 0.02).script() + " GameVar('Gold')").build()) {
      game.newGame();
      for (int i = 0; i < SLOTS; i++) {
        game.globals().set("Gold", i - SLOTS / 100);
        Files.write(saves.resolve("slot" + i + ".sav"), game.saveToBytes());
      }
    }
    report.comparisons("10,000 slots of " + Files.size(saves.resolve("slot0.sav")) / 1000 + " kB");
    report.comparison(
        "Listing",
        time("list", saves),
        "A bare read of each first kilobyte",
        time("bareRead", saves),
        "ms",
        2);
    report.comparison(
        "A repeated `find`",
        time("repeatedFind", saves),
        "The first",
        time("firstFind", saves),
        "ms",
        0.05);
    Resources.delete(saves);
  }

  private static double time(String method, Path saves) {
    return Jmh.OURS.median(SlotBenchmark.class, method, "folder", saves.toString());
  }
}
