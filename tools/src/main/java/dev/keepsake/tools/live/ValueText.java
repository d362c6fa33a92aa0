package dev.keepsake.tools.live;

import dev.keepsake.format.text.Literals;
import dev.keepsake.values.Vector;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Named values as a person types them, on the command line or in the inspector. */
final class ValueText {
  private static final String NUMBER =
      "\\s*([-+]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?)\\s*";
  private static final Pattern SCALAR = Pattern.compile(NUMBER);
  private static final Pattern VECTOR =
      Pattern.compile("[\\[(]?" + String.join(",", NUMBER, NUMBER, NUMBER) + "[\\])]?");

  private ValueText() {}

  /**
   * Reads {@code nil}, a boolean, a number, {@code x, y, z}, or text with or without quotes.
   *
   * @param holdsText whether the name is one for strings, so that {@code 12} is meant as text
   */
  static @Nullable Object parse(String text, boolean holdsText) {
    String word = text.strip();
    Matcher vector = VECTOR.matcher(word);
    if (word.equals("nil")) {
      return null;
    } else if (word.length() >= 2 && word.startsWith("\"") && word.endsWith("\"")) {
      return word.substring(1, word.length() - 1);
    } else if (holdsText) {
      return text;
    } else if (word.equalsIgnoreCase("true") || word.equalsIgnoreCase("false")) {
      return Boolean.valueOf(word);
    } else if (SCALAR.matcher(word).matches()) {
      return Double.valueOf(word);
    } else if (vector.matches()) {
      return new Vector(part(vector, 1), part(vector, 2), part(vector, 3));
    }
    return text;
  }

  private static double part(Matcher vector, int number) {
    return Double.parseDouble(vector.group(number));
  }

  static String of(@Nullable Object value) {
    if (value instanceof Double number) {
      return Literals.number(number);
    }
    return value instanceof String text ? '"' + text + '"' : Objects.toString(value, "nil");
  }
}
