package dev.keepsake.benchmarks.features;

import dev.keepsake.Keepsake;
import dev.keepsake.benchmarks.Brief;
import dev.keepsake.benchmarks.Jmh;
import dev.keepsake.benchmarks.Resources;
import dev.keepsake.benchmarks.Results;
import dev.keepsake.benchmarks.Rounds;
import dev.keepsake.benchmarks.Sampled;
import dev.keepsake.data.DataAssets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.DoubleSupplier;
import org.luaj.vm2.LuaValue;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Reading a data asset from a script, and loading and checking a game's assets. */
public class DataBenchmark {
  private static final String MAIN =
      """
      DataType("demo.Stats", { { "speed", "float", min = 0, max = 10 }, { "damage", "int" }, { "title", "string" } })
      function Reader(record)
        return function() local sum = 0 for _ = 1, 1000 do sum = sum + record.damage end return sum end
      end
      """;
  private static final String BASE = "0c1e0000000000000000000000000001";

  private DataBenchmark() {}

  /** A game with so many assets, each with a base, and a table of ten times as many rows. */
  @State(Scope.Thread)
  public static class Folder {
    @Param("1")
    public int assets;

    Path path;

    @Setup
    public void write() throws IOException {
      path = Resources.newFolder();
      Files.writeString(path.resolve("main.lua"), MAIN);
      Files.writeString(path.resolve("base.aedata"), "data type=\"demo.Stats\" { damage=4 }");
      Files.writeString(path.resolve("base.aedata.meta"), "meta { id=\"" + BASE + "\" }");
      StringBuilder table = new StringBuilder("table type=\"demo.Stats\" {\n");
      for (int i = 0; i < assets * 10; i++) {
        table.append("row \"r" + i + "\" { speed=2.5 damage=" + i + " title=\"Row " + i + "\" }\n");
      }
      Files.writeString(path.resolve("loot.aetable"), table + "}");
      for (int i = 0; i < assets; i++) {
        Files.writeString(
            Files.createDirectories(path.resolve("foes" + i / 100)).resolve(i + ".aedata"),
            "data type=\"demo.Stats\" base=asset(\""
                + BASE
                + "\") { speed=5 title=\"Foe "
                + i
                + "\" }");
      }
    }

    @TearDown
    public void remove() throws IOException {
      Resources.delete(path);
    }
  }

  /** 1,000 reads of one field. */
  @State(Scope.Thread)
  public static class Reading extends Brief {
    @Param("{ damage = 4 }")
    public String record;

    private LuaValue reader;

    @Setup
    public void start(Folder folder) {
      reader =
          Keepsake.builder()
              .scripts(folder.path)
              .build()
              .run("return Reader(" + record + ")")
              .arg1();
      if (read().toint() != 4000) {
        throw new IllegalStateException("The result is wrong.");
      }
    }

    @Benchmark
    public LuaValue read() {
      return reader.call();
    }
  }

  /** Starting the game, and listing its problems. */
  @State(Scope.Thread)
  public static class Loading extends Sampled {
    /** A game starts once, on an empty heap, and pays for no garbage of an earlier start. */
    @Setup(Level.Invocation)
    public void emptyHeap() {
      System.gc();
    }

    @Benchmark
    public DataAssets load(Folder folder) {
      try (Keepsake game = Keepsake.builder().scripts(folder.path).build()) {
        DataAssets data = game.data();
        if (!data.problems().isEmpty() || data.all().size() != folder.assets + 2) {
          throw new IllegalStateException("The result is wrong.");
        }
        return data;
      }
    }
  }

  public static void compare(Results report) {
    Rounds rounds = new Rounds();
    DoubleSupplier asset = rounds.add(() -> read("data.asset('foes0/0')"));
    DoubleSupplier plain = rounds.add(() -> read("{ speed = 5, damage = 4, title = '' }"));
    rounds.run();
    report.comparisons("Data assets");
    report.comparison(
        "A script reads a field",
        asset.getAsDouble(),
        "Of a plain table",
        plain.getAsDouble(),
        "ns",
        2);
    report.comparison(
        "Loading and checking 10,000 assets and 100,000 rows",
        load(10_000),
        "A tenth of that",
        load(1000),
        "ms",
        12);
  }

  private static double read(String record) {
    return Jmh.OURS.median(Reading.class, "read", "record", record);
  }

  private static double load(int assets) {
    return Jmh.OURS.median(Loading.class, "load", "assets", "" + assets);
  }
}
