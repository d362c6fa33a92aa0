package dev.keepsake.values;

import dev.keepsake.values.internal.Numbers;

/** An immutable vector that compares by value. Negative zero is stored as zero. */
public record Vector(double x, double y, double z) {
  public Vector {
    x += 0.0;
    y += 0.0;
    z += 0.0;
  }

  /** The components as a script would print them: {@code 0, 12.5, 0}. */
  @Override
  public String toString() {
    return Numbers.plain(x) + ", " + Numbers.plain(y) + ", " + Numbers.plain(z);
  }
}
