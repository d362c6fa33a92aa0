package dev.keepsake.internal.game;

import dev.keepsake.KeepsakeException;
import dev.keepsake.spi.Lua;
import java.util.SplittableRandom;
import org.luaj.vm2.Globals;
import org.luaj.vm2.LuaError;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/**
 * The saved stream behind {@code math.random}, and the unsaved one behind {@code AsyncRand}. The
 * saved one is SplitMix64, written out here because its numbers must never change with the JDK.
 */
public final class RandomStreams {
  private static final long MAX_EXACT = 1L << 53;

  private SplittableRandom seeds;
  private SplittableRandom unsaved;
  private long state;

  /** Hears of each number that is drawn from either stream. */
  Runnable onDraw = () -> {};

  RandomStreams(long seed) {
    seeds = new SplittableRandom(seed);
    unsaved = seeds.split();
    reseed();
  }

  /** Starts the unsaved stream, and the seeds of later games, again from a known point. */
  void seedUnsaved(long seed) {
    seeds = new SplittableRandom(seed);
    unsaved = seeds.split();
  }

  void install(Globals globals) {
    if (globals.rawget("math") instanceof LuaTable math) {
      math.rawset("random", Lua.function("random", this::random));
      math.rawset(
          "randomseed",
          Lua.procedure(
              "randomseed", args -> state = Double.doubleToLongBits(args.checkdouble(1))));
    }
  }

  void reseed() {
    state = seeds.nextLong();
  }

  long state() {
    return state;
  }

  void setState(long state) {
    this.state = state;
  }

  private double nextFraction() {
    onDraw.run();
    state += 0x9E3779B97F4A7C15L;
    long bits = (state ^ (state >>> 30)) * 0xBF58476D1CE4E5B9L;
    bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
    return ((bits ^ (bits >>> 31)) >>> 11) * 0x1.0p-53;
  }

  private Varargs random(Varargs arguments) {
    int count = arguments.narg();
    if (count == 0) {
      return LuaValue.valueOf(nextFraction());
    } else if (count > 2) {
      throw new LuaError("wrong number of arguments");
    }
    double low = count == 1 ? 1 : arguments.checkdouble(1);
    double high = arguments.checkdouble(count);
    if (!(low <= high)) {
      throw new LuaError("bad argument #" + count + " to 'random' (interval is empty)");
    }
    return LuaValue.valueOf(Math.floor(nextFraction() * (high - low + 1)) + low);
  }

  /** A whole number from 0 and below {@code bound}, from the unsaved stream. */
  public long unsaved(double bound) {
    if (!(bound > 0 && bound <= MAX_EXACT)) {
      throw new KeepsakeException(
          "AsyncRand's bound must be above 0 and at most 2^53, but is "
              + LuaValue.valueOf(bound).tojstring()
              + ".");
    }
    onDraw.run();
    return unsaved.nextLong((long) Math.ceil(bound));
  }
}
