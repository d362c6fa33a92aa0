package dev.keepsake.data.internal;

import dev.keepsake.data.internal.syntax.Limits;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads numbers as any locale writes them. A cell such as {@code 1,234} has two readings; the
 * file's other numbers and its separator choose one, or else it is refused.
 */
final class SheetNumbers {
  private static final Pattern PLAIN =
      Pattern.compile("[+-]?(?:\\d++(?:[.,]\\d*+)?|[.,]\\d++)(?:[eE][+-]?\\d++)?");
  private static final Pattern TWO_READINGS = Pattern.compile("[+-]?[1-9]\\d{0,2}([.,])\\d{3}");

  /** Groups of three, or the twos and a last three of India. */
  private static final Pattern GROUPED =
      Pattern.compile(
          "[+-]?[1-9]\\d{0,2}(?=([., ']))(?:(?:\\1\\d{2})*|(?:\\1\\d{3})*)\\1\\d{3}"
              + "(?:(?!\\1)([.,])\\d*+)?");

  /** The decimal marks that the file's unambiguous numbers use. */
  private final Set<String> marks = new HashSet<>();

  /** The marks that they put between thousands. */
  private final Set<String> groupMarks = new HashSet<>();

  /** The decimal mark that goes with the separator, if one does. */
  private final String usual;

  SheetNumbers(char separator) {
    this.usual = separator == ',' ? "." : separator == ';' ? "," : "";
  }

  void observe(String cell) {
    String text = tidy(cell);
    if (text.length() > Limits.NUMBER_LENGTH || TWO_READINGS.matcher(text).matches()) {
      return;
    }
    Matcher grouped = GROUPED.matcher(text);
    if (PLAIN.matcher(text).matches()) {
      Stream.of(".", ",").filter(text::contains).forEach(marks::add);
    } else if (grouped.matches() && grouped.group(2) != null) {
      marks.add(grouped.group(2));
      groupMarks.add(grouped.group(1));
    } else if (grouped.matches() && ".,".contains(grouped.group(1))) {
      marks.add(grouped.group(1).equals(".") ? "," : ".");
      groupMarks.add(grouped.group(1));
    }
  }

  /** Returns the number as an asset file spells it, or null if the cell holds none. */
  @Nullable String read(String cell, boolean whole) {
    String text = tidy(cell);
    if (text.length() > Limits.NUMBER_LENGTH) {
      return null;
    }
    Matcher twoReadings = TWO_READINGS.matcher(text);
    Matcher grouped = GROUPED.matcher(text);
    if (twoReadings.matches()) {
      String mark = twoReadings.group(1);
      text = text.replace(mark, isDecimal(mark, text) ? "." : "");
    } else if (PLAIN.matcher(text).matches()) {
      text = text.replace(',', '.');
    } else if (grouped.matches()) {
      text = text.replace(grouped.group(1), "").replace(',', '.');
    } else {
      return null;
    }
    if (whole && (text.contains("e") || text.contains("E"))) {
      throw Refusals.invalid(
          cell + " may have lost digits in the spreadsheet; format the column as a plain number");
    }
    text = text.startsWith("+") ? text.substring(1) : text;
    return whole ? text.replaceFirst("(?<=\\d)\\.0*+$", "") : text;
  }

  private boolean isDecimal(String mark, String text) {
    if (marks.isEmpty() ? mark.equals(usual) : marks.equals(Set.of(mark))) {
      return true;
    }
    // A 2.5 elsewhere is no proof: whoever typed 1,234 beside it may still mean a fraction.
    if (marks.size() == 1 && groupMarks.contains(mark)) {
      return false;
    }
    String grouping = text.replace(mark, "");
    throw Refusals.invalid(
        "%s is ambiguous: write %s, or %s0 if the mark is a decimal one"
            .formatted(text, grouping, text));
  }

  private static String tidy(String cell) {
    String text = cell.startsWith("'") ? cell.substring(1) : cell;
    return text.replace('\u2212', '-')
        .replace('\u00a0', ' ')
        .replace('\u202f', ' ')
        .replace('\u2019', '\'');
  }
}
