package org.luaj.vm2;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.luaj.vm2.LuaValue.NIL;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.NullMarked;

/**
 * Numbers as text and back, as C does it for Lua 5.2.
 *
 * <p>Not part of LuaJ's API, nor of Keepsake's.
 */
@NullMarked
public final class NumberText {
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?");
  private static final Pattern HEXADECIMAL =
      Pattern.compile(
          "[-+]?0[xX](?:\\p{XDigit}++\\.?\\p{XDigit}*+|\\.\\p{XDigit}++)([pP][-+]?\\d++)?");

  /** Those that a double holds exactly. */
  private static final double[] POWERS_OF_TEN =
      DoubleStream.iterate(1, power -> power * 10).limit(23).toArray();

  private NumberText() {}

  /** The text that {@code tostring} gives: {@code %.14g}. */
  public static String of(double value) {
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf";
    }
    double size = Math.abs(value);
    if (size < 1e14 && value == Math.rint(value)) {
      return Long.toString((long) value);
    }
    String sign = value < 0 ? "-" : "";
    int decimals = 13 - (int) Math.floor(Math.log10(size));
    long digits = decimals <= 17 ? scaled(size, decimals) : -1;
    // Next to a power of ten, the logarithm may have been rounded across it.
    if (digits <= 1e13 || digits >= 1e14) {
      return sign + general(size, 14, false);
    }
    for (; decimals > 0 && digits % 10 == 0; decimals--) {
      digits /= 10;
    }
    return sign + BigDecimal.valueOf(digits, decimals).toPlainString();
  }

  /** Rounds {@code value} times a power of ten, or returns -1 if doubles cannot do that exactly. */
  private static long scaled(double value, int power) {
    if (power < 0 || power >= POWERS_OF_TEN.length) {
      return -1;
    }
    double product = value * POWERS_OF_TEN[power];
    return product >= 1e15 || product - Math.floor(product) == 0.5 ? -1 : Math.round(product);
  }

  /** {@code %g} of a finite value that is not negative. */
  public static String general(double value, int digits, boolean keepZeros) {
    BigDecimal rounded = rounded(value, digits);
    int exponent = exponent(rounded);
    int shown = keepZeros ? digits : rounded.stripTrailingZeros().precision();
    return exponent < -4 || exponent >= digits
        ? scientific(rounded, shown - 1)
        : rounded
            .setScale(Math.max(0, shown - 1 - exponent), RoundingMode.UNNECESSARY)
            .toPlainString();
  }

  /** {@code %e} of a finite value that is not negative. */
  public static String scientific(double value, int decimals) {
    return scientific(rounded(value, decimals + 1), decimals);
  }

  private static String scientific(BigDecimal rounded, int decimals) {
    int exponent = exponent(rounded);
    return rounded
            .scaleByPowerOfTen(-exponent)
            .setScale(decimals, RoundingMode.UNNECESSARY)
            .toPlainString()
        + (exponent < 0 ? "e-" : "e+")
        + (Math.abs(exponent) < 10 ? "0" : "")
        + Math.abs(exponent);
  }

  /** {@code %f} of a finite value that is not negative. */
  public static String fixed(double value, int decimals) {
    long digits = scaled(value, decimals);
    return (digits >= 0
            ? BigDecimal.valueOf(digits, decimals)
            : new BigDecimal(value).setScale(decimals, RoundingMode.HALF_EVEN))
        .toPlainString();
  }

  private static BigDecimal rounded(double value, int digits) {
    return new BigDecimal(value).round(new MathContext(digits, RoundingMode.HALF_EVEN));
  }

  private static int exponent(BigDecimal value) {
    return value.signum() == 0 ? 0 : value.precision() - value.scale() - 1;
  }

  /** Returns the number that a value is or spells, or nil. */
  public static LuaValue toNumber(LuaValue value) {
    if (value instanceof LuaString text) {
      return parse(trimmed(text));
    }
    return value instanceof LuaNumber ? value : NIL;
  }

  /** Returns the whole number that the text spells in a base, or nil. */
  static LuaValue toNumber(LuaString numeral, int base) {
    String text = trimmed(numeral);
    int start = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
    double value = 0;
    for (int i = start; i < text.length(); i++) {
      int digit = Character.digit(text.charAt(i), base);
      if (digit < 0) {
        return NIL;
      }
      value = value * base + digit;
    }
    return start == text.length() ? NIL : LuaValue.valueOf(text.startsWith("-") ? -value : value);
  }

  /** The string's bytes, one to a character, without the white space at its ends. */
  private static String trimmed(LuaString text) {
    int start = 0;
    int end = text.m_length;
    while (start < end && isSpace(text.luaByte(start))) {
      start++;
    }
    while (start < end && isSpace(text.luaByte(end - 1))) {
      end--;
    }
    return new String(text.m_bytes, text.m_offset + start, end - start, ISO_8859_1);
  }

  public static boolean isSpace(int c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
  }

  /** Returns the number that a numeral spells, or nil. */
  public static LuaValue parse(String numeral) {
    if (DECIMAL.matcher(numeral).matches()) {
      return LuaValue.valueOf(Double.parseDouble(numeral));
    }
    Matcher hexadecimal = HEXADECIMAL.matcher(numeral);
    if (hexadecimal.matches()) {
      return LuaValue.valueOf(
          Double.parseDouble(hexadecimal.group(1) == null ? numeral + "p0" : numeral));
    }
    return NIL;
  }
}
