package dev.keepsake.persistence.internal.catalog;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveException.Reason;
import dev.keepsake.format.SavedValue;
import dev.keepsake.format.SavedValue.Nil;
import dev.keepsake.persistence.CatalogEntry;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A parsed condition. {@code operator} is spelled as in Lua. */
public record Comparison(String variable, String operator, SavedValue operand) {
  private static final Pattern FORM =
      Pattern.compile(
          "(?sU)\\s*+((?:[\\w-]++:)?[\\w&&\\D]\\w*+)\\s*+(?:(==|~=|!=|<=|>=|<|>|=)\\s*+(.*\\S)?\\s*|([.\\[].*))?");
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d++\\.?+\\d*+|\\.\\d++)([eE][-+]?\\d++)?|[-+]?0[xX]\\p{XDigit}++");
  private static final Pattern WORD = Pattern.compile("(?U)[\\w&&\\D][\\w-]*+");
  private static final Pattern QUOTED =
      Pattern.compile("(?s)([\"'])((?:\\\\[\\\\\"'nrt]|(?!\\1)[^\\\\])*+)\\1");

  public static Comparison parse(String text) {
    Matcher form = FORM.matcher(text);
    if (!form.matches()) {
      throw invalid(text, "expected a variable's name, alone or followed by == ~= < <= > or >=");
    } else if (form.group(4) != null) {
      throw invalid(text, "the catalog knows whole variables, and not their fields");
    } else if (form.group(2) == null) {
      return new Comparison(form.group(1), "~=", Nil.NIL);
    }
    String operator =
        switch (form.group(2)) {
          case "=" -> "==";
          case "!=" -> "~=";
          default -> form.group(2);
        };
    boolean equality = operator.equals("==") || operator.equals("~=");
    SavedValue operand = form.group(3) == null ? null : operand(form.group(3), equality);
    if (operand == null) {
      String expected = equality ? "a number, true, false, nil" : "a number";
      throw invalid(text, "expected " + expected + " or a quoted string after " + form.group(2));
    } else if (operand instanceof SavedValue.Text string
        && string.bytes().length > CatalogEntry.MAX_STRING_BYTES) {
      throw invalid(text, "its string has more than " + CatalogEntry.MAX_STRING_BYTES + " bytes");
    }
    return new Comparison(form.group(1), operator, operand);
  }

  private static @Nullable SavedValue operand(String text, boolean equality) {
    Matcher quoted = QUOTED.matcher(text);
    if (NUMBER.matcher(text).matches()) {
      boolean hexadecimal = text.contains("x") || text.contains("X");
      return new SavedValue.Num(Double.parseDouble(hexadecimal ? text + "p0" : text));
    } else if (quoted.matches()) {
      return SavedValue.Text.of(quoted.group(2).translateEscapes());
    } else if (!equality || !WORD.matcher(text).matches()) {
      return null;
    }
    return switch (text) {
      case "true", "false" -> new SavedValue.Bool(text.equals("true"));
      case "nil" -> Nil.NIL;
      default -> SavedValue.Text.of(text); // A shell takes the quotes off Hero=="Ada".
    };
  }

  private static SaveException invalid(String text, String problem) {
    return new SaveException(
        Reason.INVALID,
        "Cannot read the condition \"" + text + "\": " + problem,
        "Write one test in each, such as Money, Gold < 0 or Hero == \"Ada\".");
  }

  /** Tests a variable's value, which is null if it is not a scalar. */
  public boolean holds(@Nullable SavedValue value) {
    if (value == Nil.NIL) {
      return operator.equals("==") && operand == Nil.NIL;
    } else if (value instanceof SavedValue.Num a && operand instanceof SavedValue.Num b) {
      return holds(a.value(), b.value());
    } else if (value instanceof SavedValue.Text a && operand instanceof SavedValue.Text b) {
      return holds(Arrays.compareUnsigned(a.bytes(), b.bytes()), 0);
    }
    return operator.equals(operand.equals(value) ? "==" : "~=");
  }

  private boolean holds(double left, double right) {
    return switch (operator) {
      case "==" -> left == right;
      case "~=" -> left != right;
      case "<" -> left < right;
      case "<=" -> left <= right;
      case ">" -> left > right;
      default -> left >= right;
    };
  }
}
