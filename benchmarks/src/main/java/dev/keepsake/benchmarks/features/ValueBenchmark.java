package dev.keepsake.benchmarks.features;

import dev.keepsake.Keepsake;
import dev.keepsake.benchmarks.Brief;
import dev.keepsake.benchmarks.Games;
import dev.keepsake.benchmarks.Jmh;
import dev.keepsake.benchmarks.Results;
import dev.keepsake.values.Entity;
import dev.keepsake.values.Handle;
import dev.keepsake.values.Writer;
import dev.keepsake.values.bind.Material;
import java.util.Map;
import org.luaj.vm2.LuaValue;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Named values. Each benchmark does its job 1,000 times. */
@State(Scope.Thread)
public class ValueBenchmark extends Brief {
  private static final String SCRIPT =
      """
      local car, plain, heard = entity.spawn("car"), {}, 0
      local function set(name, value) plain[name] = value end
      local holder = { values = { set = set } }
      car.values.subscribe("gear", function() heard = heard + 1 end)
      function Write() for i = 1, 1000 do car.values.set("rpm", i + 0.5) end return car.values.get("rpm") end
      function Call() for i = 1, 1000 do holder.values.set("rpm", i + 0.5) end return plain.rpm end
      function Heard() return heard end
      """;

  @Param("1000")
  public int idle;

  private final Entity[] wearers = new Entity[1000];
  private final double[] reading = new double[4];
  private Keepsake game;
  private Handle.OfNumber gear;
  private Material.Property glow;

  @Setup
  public void start() {
    game = Games.of(SCRIPT).build();
    gear = game.values().find("car").orElseThrow().numberHandle("gear");
    for (int i = 0; i < wearers.length; i++) {
      wearers[i] = game.values().builtIn().spawn("lamp", null);
      for (int value = 0; value < idle / wearers.length; value++) {
        wearers[i].set("v" + value, 0.5, Writer.ENGINE);
      }
    }
    Map<String, ?> spec = Map.of("floats", Map.of("glow", 0), "values", Map.of("glow", "v0"));
    glow = game.bindings().createMaterial("lamp", spec).bound().get(0);
    frames();
    if (!luaWrite().raweq(luaCall())
        || material() != 500
        || game.run("return Heard()").toint(1) != 1000) {
      throw new IllegalStateException("The result is wrong.");
    }
  }

  @Benchmark
  public LuaValue luaWrite() {
    return game.globals().get("Write").call();
  }

  @Benchmark
  public LuaValue luaCall() {
    return game.globals().get("Call").call();
  }

  @Benchmark
  public void javaWrite() {
    for (int i = 0; i < 1000; i++) {
      gear.set(i);
    }
  }

  @Benchmark
  public void frames() {
    for (int i = 0; i < 1000; i++) {
      gear.set(i);
      game.endFrame(0.01);
    }
  }

  @Benchmark
  public double material() {
    double sum = 0;
    for (Entity wearer : wearers) {
      glow.read(wearer, reading);
      sum += reading[0];
    }
    return sum;
  }

  public static void compare(Results report) {
    report.comparisons("Named values");
    report.comparison(
        "A write from Lua",
        time("luaWrite", 1000),
        "A Lua call that sets a field",
        time("luaCall", 1000),
        "ns",
        1.5);
    report.comparison(
        "A frame with one change and 100,000 idle values",
        time("frames", 100_000),
        "With 1,000",
        time("frames", 1000),
        "ns",
        1.2);
    allocation(report, "1,000 writes from Java", "javaWrite");
    allocation(report, "A material read for 1,000 entities", "material");
  }

  private static double time(String method, int idle) {
    return Jmh.OURS.median(ValueBenchmark.class, method, "idle", "" + idle);
  }

  private static void allocation(Results report, String label, String method) {
    long bytes = Math.round(Jmh.OURS.allocation(ValueBenchmark.class, method));
    report.row(
        label + ": " + Results.atMost((double) bytes, 0) + " bytes allocated", "", "", "none");
  }
}
