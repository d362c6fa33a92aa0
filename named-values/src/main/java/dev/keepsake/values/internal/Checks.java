package dev.keepsake.values.internal;

import dev.keepsake.values.Kind;
import dev.keepsake.values.NamedValues;
import dev.keepsake.values.Vector;
import org.jspecify.annotations.Nullable;

/** The rules for names, values and rates, whether they come from a script, a file or a peer. */
public final class Checks {
  private Checks() {}

  /** What is wrong with the name of a value, or null. */
  static @Nullable String nameFault(String name) {
    return name.isEmpty() ? "a name cannot be empty" : entityNameFault(name);
  }

  /** What is wrong with the name of an entity, or null. */
  static @Nullable String entityNameFault(String name) {
    if (name.length() > NamedValues.MAX_NAME_LENGTH) {
      return tooLong("name", name, NamedValues.MAX_NAME_LENGTH);
    }
    return isUnicode(name) ? null : "the name is not valid Unicode";
  }

  static String tooLong(String what, String text, int limit) {
    return "the " + what + " has " + text.length() + " characters, and the limit is " + limit;
  }

  static boolean isUnicode(String text) {
    for (int i = 0; i < text.length(); ) {
      int point = text.codePointAt(i);
      if (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
        return false;
      }
      i += Character.charCount(point);
    }
    return true;
  }

  static boolean isRate(double rate) {
    return rate > 0 && rate <= NamedValues.MAX_RATE;
  }

  /** The kind of a value, or null if it cannot be stored. */
  public static @Nullable Kind kindOf(Object value) {
    if (value instanceof Number) {
      return Kind.NUMBER;
    }
    if (value instanceof Boolean) {
      return Kind.BOOLEAN;
    }
    if (value instanceof String) {
      return Kind.STRING;
    }
    return value instanceof Vector ? Kind.VECTOR : null;
  }

  /** Text in quotes, cut to a length that suits a message. */
  static String quote(String text) {
    return '"' + (text.length() > 80 ? text.substring(0, 80) + "..." : text) + '"';
  }
}
