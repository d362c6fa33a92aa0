package dev.keepsake.tools.inspector;

import dev.keepsake.data.TableRef;
import dev.keepsake.data.Value;
import dev.keepsake.format.text.Literals;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Which rows of a table to show, and in what order.
 *
 * @param filter text that the id or a cell must hold, in any letter case
 * @param sort a field, {@link #BY_ID}, or empty for the file's order
 */
record RowQuery(String file, String filter, String sort, boolean descending) {
  /** No field can have this name. */
  private static final String BY_ID = "#id";

  /** A row's place in the order. An {@code int} may be too large for a double to tell apart. */
  private record Key(String id, long whole, double real, String text) {}

  private static final Comparator<Key> ORDER =
      Comparator.comparingLong(Key::whole)
          .thenComparingDouble(Key::real)
          .thenComparing(Key::text, String.CASE_INSENSITIVE_ORDER);

  List<String> run(TableRef<?> table, FieldJson fieldJson) {
    Predicate<String> has =
        Pattern.compile(filter, Pattern.LITERAL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE)
            .asPredicate();
    Stream<String> ids =
        table.rowIds().stream()
            .filter(id -> has.test(id) || holds(fieldJson.write(table.values(id)), has));
    if (sort.isEmpty()) {
      // The page brings a row into view by filtering for its id.
      return ids.sorted(Comparator.comparing(id -> !id.equals(filter))).toList();
    }
    return ids.map(id -> key(id, table, fieldJson))
        .sorted(descending ? ORDER.reversed() : ORDER)
        .map(Key::id)
        .toList();
  }

  private static boolean holds(Object cell, Predicate<String> has) {
    Object inner = cell instanceof Map<?, ?> fields ? fields.values() : cell;
    return inner instanceof Collection<?> items
        ? items.stream().anyMatch(item -> holds(item, has))
        : has.test(cell instanceof Double real ? Literals.number(real) : cell.toString());
  }

  private Key key(String id, TableRef<?> table, FieldJson fieldJson) {
    Value value =
        sort.equals(BY_ID)
            ? new Value.Text(id)
            : table.values(id).find(sort).orElse(Value.Struct.EMPTY);
    if (value instanceof Value.Int whole) {
      return new Key(id, whole.value(), 0, "");
    }
    return value instanceof Value.Real real
        ? new Key(id, 0, real.value(), "")
        : new Key(id, 0, 0, fieldJson.write(value).toString());
  }
}
