package dev.keepsake.benchmarks.saving;

import dev.keepsake.benchmarks.Jmh;
import dev.keepsake.benchmarks.Resources;
import dev.keepsake.benchmarks.Rounds;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;

/** All that is measured on one world. Times are in milliseconds, and NaN where there is none. */
record Figures(String world, Side ours, Side kryo, Side luajit, double heap, double extraHeap) {

  /** One contender. {@code pause} is its work on the game's thread. */
  record Side(double pause, double save, double load, double loadAlone, double bytes) {}

  /** Adds the world's timings to the rounds, and returns what gives the figures after those. */
  static Supplier<Figures> plan(String world, Rounds rounds) throws IOException {
    double[] footprint = Jmh.OURS.figures(Footprint.class, world);
    double kryoBytes = Jmh.STOCK.figures(KryoBenchmark.class, world)[0];
    Pair pause = Pair.of(rounds, "pause", world);
    DoubleSupplier encode = rounds.add(() -> stringBuffer(World.parse(world), "encode"));
    Pair save = Pair.of(rounds, "save", world);
    Pair load = Pair.of(rounds, "load", world);
    DoubleSupplier decode = rounds.add(() -> stringBuffer(World.parse(world), "decode"));
    Pair alone = Pair.of(rounds, "loadAlone", world);
    return () ->
        new Figures(
            world,
            side(pause.ours, save.ours, load.ours, alone.ours, footprint[0]),
            side(pause.kryo, save.kryo, load.kryo, alone.kryo, kryoBytes),
            side(encode, () -> Double.NaN, decode, decode, Double.NaN),
            footprint[1],
            footprint[2]);
  }

  private record Pair(DoubleSupplier ours, DoubleSupplier kryo) {
    static Pair of(Rounds rounds, String method, String world) {
      return new Pair(
          rounds.add(() -> Jmh.OURS.median(KeepsakeBenchmark.class, method, "world", world)),
          rounds.add(() -> Jmh.STOCK.median(KryoBenchmark.class, method, "world", world)));
    }
  }

  private static Side side(
      DoubleSupplier pause,
      DoubleSupplier save,
      DoubleSupplier load,
      DoubleSupplier loadAlone,
      double bytes) {
    return new Side(
        pause.getAsDouble(),
        save.getAsDouble(),
        load.getAsDouble(),
        loadAlone.getAsDouble(),
        bytes);
  }

  /** It cannot do the colony's cycles, and its clock is too coarse for the small game. */
  private static double stringBuffer(World world, String job) {
    if (!List.of("terrain", "journal").contains(world.name())) {
      return Double.NaN;
    }
    System.err.println("string.buffer " + job + " " + world);
    String script = "local function World() " + world.script() + " end\n";
    try {
      return Jmh.figures(List.of("luajit", "-", job), script + Resources.text("string-buffer.lua"))[
          0];
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
