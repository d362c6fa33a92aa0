package dev.keepsake.benchmarks.saving;

import dev.keepsake.benchmarks.Jmh;
import dev.keepsake.benchmarks.Resources;
import java.io.IOException;
import java.util.List;

/** All that is measured on one world. Times are in milliseconds, and NaN where there is none. */
record Figures(
    String world,
    Side ours,
    Side kryo,
    Side luajit,
    double barePass,
    double heap,
    double extraHeap) {

  /** One contender. {@code pause} is its work on the game's thread. */
  record Side(double pause, double save, double load, double bytes) {}

  static Figures measure(String world) throws IOException {
    double[] footprint = Jmh.OURS.figures(Footprint.class, world);
    return new Figures(
        world,
        side(Jmh.OURS, KeepsakeBenchmark.class, world, footprint[0]),
        side(
            Jmh.STOCK,
            KryoBenchmark.class,
            world,
            Jmh.STOCK.figures(KryoBenchmark.class, world)[0]),
        stringBuffer(World.parse(world)),
        Jmh.OURS.median(KeepsakeBenchmark.class, "barePass", "world", world),
        footprint[1],
        footprint[2]);
  }

  private static Side side(Jmh jvm, Class<?> benchmark, String world, double bytes) {
    return new Side(
        jvm.median(benchmark, "pause", "world", world),
        jvm.median(benchmark, "save", "world", world),
        jvm.median(benchmark, "load", "world", world),
        bytes);
  }

  /** It cannot do the colony's cycles, and its clock is too coarse for the small game. */
  private static Side stringBuffer(World world) throws IOException {
    double[] times = {Double.NaN, Double.NaN};
    if (List.of("terrain", "journal").contains(world.name())) {
      String script = "local function World() " + world.script() + " end\n";
      times = Jmh.figures(List.of("luajit", "-"), script + Resources.text("string-buffer.lua"));
    }
    return new Side(times[0], Double.NaN, times[1], Double.NaN);
  }
}
