package dev.keepsake.values.internal;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/** Numbers as C and Lua print them, which {@link String#format} rounds and lays out otherwise. */
public final class Numbers {
  private Numbers() {}

  /** A number as Lua's {@code tostring} gives it. */
  public static String plain(double value) {
    return (value < 0 ? "-" : "") + general(Math.abs(value), 14);
  }

  /** C's {@code %.Nf} of a number that is not negative. */
  static String fixed(double size, int decimals) {
    return Double.isFinite(size)
        ? new BigDecimal(size).setScale(decimals, RoundingMode.HALF_EVEN).toPlainString()
        : notFinite(size);
  }

  /** The whole part of a number that is not negative. */
  static String whole(double size, int radix) {
    return Double.isFinite(size)
        ? new BigDecimal(size).toBigInteger().toString(radix)
        : notFinite(size);
  }

  /** C's {@code %.Ng} of a number that is not negative. */
  static String general(double size, int digits) {
    if (!Double.isFinite(size)) {
      return notFinite(size);
    }
    BigDecimal rounded =
        new BigDecimal(size, new MathContext(digits, RoundingMode.HALF_EVEN)).stripTrailingZeros();
    int exponent = rounded.precision() - rounded.scale() - 1;
    if (exponent >= -4 && exponent < digits) {
      return rounded.toPlainString();
    }
    return rounded.scaleByPowerOfTen(-exponent).toPlainString()
        + String.format(Locale.ROOT, "e%+03d", exponent);
  }

  private static String notFinite(double size) {
    return Double.isNaN(size) ? "nan" : "inf";
  }
}
