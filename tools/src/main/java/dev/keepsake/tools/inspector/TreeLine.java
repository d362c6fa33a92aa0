package dev.keepsake.tools.inspector;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import dev.keepsake.format.spi.OwnCodecs;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One line of a tree of variables, saved or live.
 *
 * @param id tells it from its siblings, if they can come and go
 * @param note a variable's lifetime, or a table's class
 * @param at what to ask for to get its entries, if it has any, or the whole of a long string
 * @param link the path of the table, if its home is elsewhere
 */
record TreeLine(
    @JsonInclude(Include.NON_NULL) @Nullable String id,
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

  /** The notes for the variables that Keepsake makes itself. */
  static final Map<String, String> OWN_VARIABLES =
      Map.of(OwnCodecs.MAPS, "kept maps", OwnCodecs.THREADS, "threads");

  private static final int LONGEST_TEXT = 1000;

  /** A string of more bytes may not fit its line, and opens to show all of it. */
  static final int SHORT_STRING = 40;

  /** One line's share of a long string, which ends at a space if it can. */
  private static final Pattern PIECE = Pattern.compile("(?s).{1,490}(?: |\\z)|.{490}");

  TreeLine {
    key = shortened(key);
    text = shortened(text);
  }

  private static String shortened(String text) {
    return text.length() > LONGEST_TEXT ? text.substring(0, LONGEST_TEXT) + "…" : text;
  }

  /** Some of a table's lines, and whether others follow. */
  record Batch(List<TreeLine> nodes, boolean more) {
    static Batch of(Stream<TreeLine> nodes) {
      List<TreeLine> some = nodes.limit(PAGE + 1).toList();
      return new Batch(some.subList(0, Math.min(PAGE, some.size())), some.size() > PAGE);
    }

    /** The lines below a long string, which are its literal in pieces. */
    static Batch ofText(String literal, int offset) {
      return of(
          PIECE
              .matcher(literal)
              .results()
              .skip(offset)
              .map(piece -> leaf("", piece.group(), "piece")));
    }
  }

  static TreeLine leaf(String key, String text, String type) {
    return new TreeLine(null, key, text, type, "", null, null, null);
  }

  /** A table that is no list, by the first few of its {@code total} fields. */
  static String preview(List<String> fields, int total) {
    return "{" + String.join(", ", fields) + (total > fields.size() ? ", …}" : "}");
  }
}
