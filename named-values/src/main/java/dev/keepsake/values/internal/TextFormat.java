package dev.keepsake.values.internal;

import dev.keepsake.values.Vector;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A widget's format: text around one conversion in the manner of C's {@code printf}. */
public final class TextFormat {
  private static final Pattern PERCENT =
      Pattern.compile("%%|%([-+ 0]{0,4})(\\d{0,2})(?:\\.(\\d{0,2}))?([dfgsxX])|%");

  private final String before;
  private final String after;
  private final String flags;
  private final int width;

  /** Negative if there is none. */
  private final int precision;

  private final char conversion;

  private TextFormat(String format, MatchResult match) {
    before = format.substring(0, match.start()).replace("%%", "%");
    after = format.substring(match.end()).replace("%%", "%");
    flags = match.group(1);
    width = Integer.parseInt("0" + match.group(2));
    precision = match.group(3) == null ? -1 : Integer.parseInt("0" + match.group(3));
    conversion = match.group(4).charAt(0);
  }

  /** The format, or null unless it has exactly one conversion, and one that is known. */
  public static @Nullable TextFormat parse(String format) {
    List<MatchResult> found =
        PERCENT.matcher(format).results().filter(m -> !m.group().equals("%%")).limit(2).toList();
    return found.size() == 1 && found.get(0).group(4) != null
        ? new TextFormat(format, found.get(0))
        : null;
  }

  /** A value as it reads without a format. */
  public static String plain(Object value) {
    return value instanceof Number number ? Numbers.plain(number.doubleValue()) : value.toString();
  }

  /** Whether the conversion is one for numbers. */
  public boolean numeric() {
    return conversion != 's';
  }

  /** Formats a value. A conversion for numbers takes a vector by components, and text as it is. */
  public String apply(Object value) {
    String body;
    if (numeric() && value instanceof Double number) {
      body = number(number);
    } else if (numeric() && value instanceof Vector v) {
      body = number(v.x()) + ", " + number(v.y()) + ", " + number(v.z());
    } else {
      String text = plain(value);
      boolean cut = !numeric() && precision >= 0 && precision < length(text);
      body = pad(cut ? text.substring(0, text.offsetByCodePoints(0, precision)) : text);
    }
    return before + body + after;
  }

  private String number(double value) {
    double size = Math.abs(value);
    boolean whole = conversion != 'f' && conversion != 'g';
    boolean finite = Double.isFinite(value);
    String digits =
        switch (conversion) {
          case 'f' -> Numbers.fixed(size, precision < 0 ? 6 : precision);
          case 'g' -> Numbers.general(size, precision < 0 ? 6 : Math.max(1, precision));
          case 'd' -> Numbers.whole(size, 10);
          case 'x' -> Numbers.whole(size, 16);
          default -> Numbers.whole(size, 16).toUpperCase(Locale.ROOT);
        };
    boolean negative = whole ? value <= -1 : value < 0;
    String sign = negative ? "-" : flags.contains("+") ? "+" : flags.contains(" ") ? " " : "";
    int least = 0;
    if (finite && whole && precision >= 0) {
      least = precision;
    } else if (finite && flags.contains("0") && !flags.contains("-")) {
      least = width - sign.length();
    }
    return pad(sign + "0".repeat(Math.max(0, least - digits.length())) + digits);
  }

  private String pad(String text) {
    String spaces = " ".repeat(Math.max(0, width - length(text)));
    return flags.contains("-") ? text + spaces : spaces + text;
  }

  private static int length(String text) {
    return text.codePointCount(0, text.length());
  }
}
