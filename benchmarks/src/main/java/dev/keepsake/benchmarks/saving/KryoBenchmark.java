package dev.keepsake.benchmarks.saving;

import dev.keepsake.benchmarks.Games;
import dev.keepsake.benchmarks.Sampled;
import org.luaj.vm2.Globals;
import org.luaj.vm2.LuaTable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The peer: Kryo on stock LuaJ. */
@State(Scope.Thread)
public class KryoBenchmark extends Sampled {
  @Param("colony")
  public String world = "colony";

  private KryoTables kryo;
  private LuaTable state;
  private byte[] bytes;

  @Setup
  public void start() {
    if (!Games.isStock()) {
      throw new IllegalStateException("Kryo must be measured on stock LuaJ.");
    }
    Globals globals = Games.withoutKeepsake(World.parse(world).script());
    state = globals.get("STATE").checktable();
    kryo = new KryoTables(globals);
    bytes = save();
    World.requireEqual(state, load());
    System.gc();
  }

  @Benchmark
  public int pause() {
    return kryo.serialize(state);
  }

  @Benchmark
  public byte[] save() {
    return kryo.save(state);
  }

  @Benchmark
  public LuaTable load() {
    return kryo.load(bytes);
  }

  @Benchmark
  public LuaTable loadAlone(Collected heap) {
    return load();
  }

  /** Prints the size of a world's save. */
  public static void main(String[] args) {
    KryoBenchmark benchmark = new KryoBenchmark();
    benchmark.world = args[0];
    benchmark.start();
    System.out.println(benchmark.bytes.length);
  }
}
