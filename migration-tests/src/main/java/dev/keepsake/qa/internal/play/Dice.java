package dev.keepsake.qa.internal.play;

import dev.keepsake.qa.Step;
import dev.keepsake.spi.Lua;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import org.luaj.vm2.LuaValue;

/** The {@code random} of one step. It remembers what it gave, for the report. */
final class Dice implements IntUnaryOperator {
  private static final int SHOWN = 6;

  private final int seed;
  private final Random random;
  private final List<String> rolls = new ArrayList<>();

  Dice(int seed) {
    this.seed = seed;
    // Random's numbers are the same in every JDK, but alike for seeds that are close.
    this.random = new Random((seed * 0x9E3779B97F4A7C15L) >>> 16);
  }

  @Override
  public int applyAsInt(int bound) {
    return (int) between(1, bound);
  }

  /** Takes the arguments that {@code math.random} takes. */
  LuaValue toLua() {
    return Lua.function(
        "random",
        args ->
            LuaValue.valueOf(
                switch (args.narg()) {
                  case 0 -> shown(fraction());
                  case 1 -> between(1, args.checkdouble(1));
                  default -> between(args.checkdouble(1), args.checkdouble(2));
                }));
  }

  /**
   * An empty range gives its start, so that {@code list[random(#list)]} is nil for an empty list.
   */
  private double between(double low, double high) {
    return shown(low + Math.floor(fraction() * Math.max(1, Math.floor(high) - low + 1)));
  }

  /** After a few rolls even the fixed seeds vary, or "roll until it differs" would never end. */
  private double fraction() {
    boolean fixed = (seed == Step.LOWEST || seed == Step.HIGHEST) && rolls.size() <= SHOWN;
    return fixed ? seed * (1 - 0x1p-40) : random.nextDouble();
  }

  private double shown(double roll) {
    if (rolls.size() <= SHOWN) {
      rolls.add(rolls.size() == SHOWN ? "..." : text(roll));
    }
    return roll;
  }

  private static String text(double number) {
    return LuaValue.valueOf(number).tojstring();
  }

  @Override
  public String toString() {
    return rolls.isEmpty() ? "" : " (random gave " + String.join(", ", rolls) + ")";
  }
}
