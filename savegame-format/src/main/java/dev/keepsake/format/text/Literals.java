package dev.keepsake.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.HexFormat;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes values as Lua source, in a form that is exact and cannot control a terminal. */
public final class Literals {
  private static final Pattern PIECE =
      Pattern.compile("(?s)\\\\x(\\p{XDigit}{2})|\\\\(\\d{1,3})|\\\\(.)|[^\\\\]+");

  private Literals() {}

  public static String number(double value) {
    if (isWhole(value)) {
      return Long.toString((long) value);
    } else if (Double.isFinite(value)) {
      return Double.toString(value).replace(".0E", "E").replace('E', 'e');
    }
    return Double.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf";
  }

  private static boolean isWhole(double value) {
    return value == Math.rint(value) && Math.abs(value) <= 0x1p53;
  }

  /** Control codes, line separators, and the marks that reorder the text around them. */
  static boolean isControl(int c) {
    return Character.isISOControl(c)
        || (c >= 0x2028 && c <= 0x202E)
        || (c >= 0x2066 && c <= 0x2069);
  }

  /** Returns the text with escapes in place of its control codes. */
  public static String printable(String text) {
    StringBuilder safe = new StringBuilder();
    text.codePoints().forEach(c -> append(safe, c));
    return safe.toString();
  }

  private static void append(StringBuilder safe, int c) {
    if (!isControl(c)) {
      safe.appendCodePoint(c);
    } else if (c == '\n' || c == '\t' || c == '\r') {
      safe.append(c == '\n' ? "\\n" : c == '\t' ? "\\t" : "\\r");
    } else {
      appendBytes(safe, Character.toString(c).getBytes(UTF_8));
    }
  }

  private static void appendBytes(StringBuilder safe, byte... bytes) {
    safe.append(HexFormat.of().withPrefix("\\x").withUpperCase().formatHex(bytes));
  }

  /** Returns a string in quotes. */
  public static String quoted(byte[] bytes) {
    return quoted(bytes, 0, bytes.length);
  }

  public static String quoted(byte[] bytes, int offset, int length) {
    StringBuilder safe = new StringBuilder("\"");
    ByteBuffer in = ByteBuffer.wrap(bytes, offset, length);
    CharBuffer decoded = CharBuffer.allocate(length);
    CharsetDecoder decoder = UTF_8.newDecoder();
    while (in.hasRemaining()) {
      boolean malformed = decoder.reset().decode(in, decoded.clear(), true).isError();
      safe.append(printable(decoded.flip().toString().replace("\\", "\\\\").replace("\"", "\\\"")));
      if (malformed) {
        appendBytes(safe, in.get());
      }
    }
    return safe.append('"').toString();
  }

  /** Returns the bytes of a string in quotes, with any of Lua's escapes. */
  public static byte[] unquoted(String quoted) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (Matcher piece = PIECE.matcher(quoted.substring(1, quoted.length() - 1)); piece.find(); ) {
      if (piece.group(1) != null) {
        bytes.write(Integer.parseInt(piece.group(1), 16));
      } else if (piece.group(2) != null) {
        bytes.write(Integer.parseInt(piece.group(2)));
      } else if (piece.group(3) != null && "abtnvfr".contains(piece.group(3))) {
        bytes.write(7 + "abtnvfr".indexOf(piece.group(3))); // ASCII has them in this order.
      } else {
        bytes.writeBytes(Objects.requireNonNullElse(piece.group(3), piece.group()).getBytes(UTF_8));
      }
    }
    return bytes.toByteArray();
  }

  public static String count(long count, String thing) {
    return count + " " + thing + (count == 1 ? "" : "s");
  }
}
