package dev.keepsake.data.internal.syntax;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How single values are spelled, in files and in messages. */
public final class AssetLiterals {
  private static final Pattern WORD = Pattern.compile("[\\p{L}_][\\p{L}\\p{M}\\p{N}_.-]*+");
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?");
  private static final Pattern COLOR = Pattern.compile("#\\p{XDigit}{8}");
  private static final Pattern ID = Pattern.compile("\\p{XDigit}{32}");
  private static final Pattern BARE_WORD = Pattern.compile("(?!(?:asset|node)$)[A-Za-z_][\\w.]*+");
  private static final String ZERO_ID = "0".repeat(32);
  private static final int EXCERPT = 80;

  private AssetLiterals() {}

  public static boolean isWord(String text) {
    return WORD.matcher(text).matches();
  }

  /** Whether the aego engine can read this word without quotes. */
  public static boolean isBareWord(String text) {
    return BARE_WORD.matcher(text).matches();
  }

  /** Whether an id stands for no asset. The aego engine writes that as 32 zeros. */
  public static boolean isNoAsset(String id) {
    return id.isEmpty() || id.equals(ZERO_ID);
  }

  public static boolean isId(String text) {
    return ID.matcher(text).matches();
  }

  /** Includes the no-break spaces that come with pasted text. */
  public static boolean isSpace(char c) {
    return c == ' ' || Character.isWhitespace(c) || Character.isSpaceChar(c);
  }

  /** Returns the number, colour or word that the text spells, or null if it spells none. */
  public static @Nullable Node atom(Position at, String text) {
    if (text.length() <= Limits.NUMBER_LENGTH && NUMBER.matcher(text).matches()) {
      return new Node.Numeral(at, text);
    }
    if (COLOR.matcher(text).matches()) {
      return new Node.Color(at, HexFormat.fromHexDigits(text, 1, 9));
    }
    return isWord(text) ? new Node.Word(at, text) : null;
  }

  /** Returns the fewest digits that read back as this number. */
  public static String number(double value) {
    if (value == 0) {
      return 1 / value < 0 ? "-0" : "0";
    }
    if (!Double.isFinite(value)) {
      return Double.toString(value);
    }
    // Before Java 19, Double.toString sometimes gives a digit too many.
    BigDecimal digits = new BigDecimal(NumberOutput.toString(value, true)).stripTrailingZeros();
    double size = Math.abs(value);
    return size >= 1e-6 && size < 1e15
        ? digits.toPlainString()
        : digits.toString().replace("E+", "e").replace('E', 'e');
  }

  public static String quote(String text) {
    StringBuilder out = new StringBuilder(text.length() + 2).append('"');
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '"', '\\' -> out.append('\\').append(c);
        case '\n' -> out.append("\\n");
        case '\t' -> out.append("\\t");
        default -> {
          if (Character.isISOControl(c) || isLoneSurrogate(text, i)) {
            out.append("\\u").append(HexFormat.of().toHexDigits(c));
          } else {
            out.append(c);
          }
        }
      }
    }
    return out.append('"').toString();
  }

  /** Quotes a user's text for a message: on one line, and cut short if it is long. */
  public static String excerpt(String text) {
    return quote(text.length() > EXCERPT ? text.substring(0, EXCERPT) + "..." : text);
  }

  private static boolean isLoneSurrogate(String text, int i) {
    char c = text.charAt(i);
    return Character.isHighSurrogate(c)
        ? text.codePointAt(i) == c
        : Character.isLowSurrogate(c) && text.codePointBefore(i + 1) == c;
  }
}
