package dev.keepsake.tools.inspector;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One line of a tree of variables, saved or live.
 *
 * @param note a variable's lifetime, or a table's class
 * @param at what to ask for to get its entries, if it has any
 * @param link the path of the table, if its home is elsewhere
 */
record TreeLine(
    String key,
    String text,
    String type,
    String note,
    @Nullable String at,
    @Nullable String link,
    @Nullable Long bytes) {
  /** How many lines the page gets at a time. */
  static final int PAGE = 200;

  /** How many of a table's fields its own line shows. */
  static final int PREVIEWED = 4;

  private static final int LONGEST_TEXT = 1000;

  TreeLine {
    text = text.length() > LONGEST_TEXT ? text.substring(0, LONGEST_TEXT) + "…" : text;
  }

  /** Some of a table's lines, and whether others follow. */
  record Batch(List<TreeLine> nodes, boolean more) {
    static Batch of(Stream<TreeLine> nodes) {
      List<TreeLine> some = nodes.limit(PAGE + 1).toList();
      return new Batch(some.subList(0, Math.min(PAGE, some.size())), some.size() > PAGE);
    }
  }

  /** A table that is no list, by the first few of its {@code total} fields. */
  static String preview(List<String> fields, int total) {
    return "{" + String.join(", ", fields) + (total > fields.size() ? ", …}" : "}");
  }
}
