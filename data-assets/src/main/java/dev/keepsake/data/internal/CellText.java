package dev.keepsake.data.internal;

import dev.keepsake.data.internal.syntax.AssetLiterals;
import java.util.regex.Pattern;

/**
 * Keeps text intact on its way through a spreadsheet. The marks are removed only from text that
 * needed them, so a typed {@code 'Tis} or {@code "Hello"} keeps its own.
 */
final class CellText {
  /** A formula, or digits that a spreadsheet would shorten or round. */
  private static final Pattern AT_RISK =
      Pattern.compile("'*+(?:[=+@-].*|0\\d++|\\d{16,}+|\\d++[eE]\\d++)", Pattern.DOTALL);

  private CellText() {}

  static String protect(String text) {
    if (needsQuotes(text, 0)) {
      return '"' + text + '"';
    }
    return AT_RISK.matcher(text).matches() ? "'" + text : text;
  }

  static String restore(String cell) {
    if (isQuoted(cell, 0) && needsQuotes(cell, 1)) {
      return cell.substring(1, cell.length() - 1);
    }
    return cell.startsWith("'") && AT_RISK.matcher(cell).matches() ? cell.substring(1) : cell;
  }

  static String trim(String cell) {
    int start = 0;
    int end = cell.length();
    while (start < end && isPadding(cell.charAt(start))) {
      start++;
    }
    while (end > start && isPadding(cell.charAt(end - 1))) {
      end--;
    }
    return cell.substring(start, end);
  }

  /** Whether trimming would alter the text inside so many quotes, or it looks protected itself. */
  private static boolean needsQuotes(String text, int quotes) {
    int depth = quotes;
    while (isQuoted(text, depth)) {
      depth++;
    }
    return text.length() == 2 * depth
        || isPadding(text.charAt(depth))
        || isPadding(text.charAt(text.length() - 1 - depth));
  }

  /** The CSV parser trims control characters along with spaces. */
  private static boolean isPadding(char c) {
    return c <= ' ' || AssetLiterals.isSpace(c);
  }

  private static boolean isQuoted(String text, int depth) {
    int last = text.length() - 1 - depth;
    return depth < last && text.charAt(depth) == '"' && text.charAt(last) == '"';
  }
}
