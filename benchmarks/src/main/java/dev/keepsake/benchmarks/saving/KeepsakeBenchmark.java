package dev.keepsake.benchmarks.saving;

import dev.keepsake.Keepsake;
import dev.keepsake.KeepsakeBuilder;
import dev.keepsake.UserdataCodec;
import dev.keepsake.benchmarks.Games;
import dev.keepsake.benchmarks.Resources;
import dev.keepsake.benchmarks.Sampled;
import dev.keepsake.persistence.LoadReport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.concurrent.CompletableFuture;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Our side: the public API with its defaults, and a real folder for the background saves. */
public class KeepsakeBenchmark extends Sampled {
  private static final class Bits implements UserdataCodec<BitSet> {
    @Override
    public byte[] encode(BitSet bits) {
      return bits.toByteArray();
    }

    @Override
    public LuaValue decode(byte[] data, int version) {
      return LuaValue.userdataOf(BitSet.valueOf(data));
    }
  }

  /** A game that has never saved. */
  @State(Scope.Thread)
  public static class Fresh {
    @Param("colony")
    public String world;

    /** How it saves 1,000 mutable Java objects: "savable", "codec", or "none" if it has none. */
    @Param("none")
    public String objects;

    Keepsake game;
    LuaValue frame;
    CompletableFuture<String> pending = CompletableFuture.completedFuture("");
    private Path saves;

    @Setup
    public void start() throws IOException {
      World parsed = World.parse(world);
      saves = Resources.newFolder();
      boolean any = !objects.equals("none");
      KeepsakeBuilder builder =
          Games.of(parsed.script() + (any ? " GameVar('JavaObjects', {})" : ""))
              .saves(saves)
              .notices(unused -> {});
      if (any) {
        builder
            .codec("bits", 1, BitSet.class, new Bits())
            .savable(ObjectBenchmark.Unit.class, ObjectBenchmark.Position.class);
      }
      game = builder.build();
      frame = game.run(Resources.text("frames.lua")).arg1().get(parsed.name());
      game.newGame();
      for (ObjectBenchmark.Unit unit : ObjectBenchmark.army(any ? 1000 : 0).units) {
        Object object = objects.equals("codec") ? BitSet.valueOf(new long[] {unit.id}) : unit;
        game.globals().get("JavaObjects").checktable().insert(0, LuaValue.userdataOf(object));
      }
    }

    @TearDown(Level.Invocation)
    public void awaitSave() {
      pending.join();
    }

    @TearDown
    public void close() throws IOException {
      game.close();
      Resources.delete(saves);
    }
  }

  /** A save that has been shown to load equal. The game plays on with the original. */
  @State(Scope.Thread)
  public static class Checked {
    byte[] bytes;

    @Setup
    public void check(Fresh fresh) {
      LuaTable original = World.state(fresh.game);
      bytes = fresh.game.saveToBytes();
      fresh.game.load(bytes);
      World.requireEqual(original, World.state(fresh.game));
      Tables.forEach(original, fresh.game.globals()::rawset);
      System.gc();
    }
  }

  @Benchmark
  public void pause(Fresh fresh, Checked checked) {
    fresh.pending = fresh.game.saveAsync("auto");
  }

  @Benchmark
  @BenchmarkMode(Mode.SingleShotTime)
  @Warmup(iterations = 0)
  @Measurement(iterations = 1)
  @Fork(3)
  public void coldPause(Fresh fresh) {
    fresh.pending = fresh.game.saveAsync("auto");
  }

  @Benchmark
  public byte[] save(Fresh fresh, Checked checked) {
    return fresh.game.saveToBytes();
  }

  @Benchmark
  public LoadReport load(Fresh fresh, Checked checked) {
    return fresh.game.load(checked.bytes);
  }

  @Benchmark
  public LoadReport loadAlone(Fresh fresh, Checked checked, Collected heap) {
    return load(fresh, checked);
  }
}
