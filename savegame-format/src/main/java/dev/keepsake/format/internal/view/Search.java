package dev.keepsake.format.internal.view;

import dev.keepsake.format.SaveView;
import dev.keepsake.format.SavedValue;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds text in a save's keys and values. */
public final class Search {
  private Search() {}

  public static Stream<SaveView.Entry> find(Homes homes, String text) {
    Predicate<String> has =
        Pattern.compile(text, Pattern.LITERAL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE)
            .asPredicate();
    return homes.order().stream()
        .flatMap(
            table ->
                IntStream.range(0, table.entries())
                    .map(table::entrySlot)
                    .filter(
                        slot ->
                            matches(table.at(slot), has)
                                || (slot > table.length() && matches(table.keyOf(slot), has)))
                    .mapToObj(slot -> homes.entry(table, slot)));
  }

  private static boolean matches(SavedValue value, Predicate<String> has) {
    if (value instanceof TextNode text) {
      return has.test(text.value());
    } else if (value instanceof ObjectNode object) {
      return Stream.concat(object.names().stream(), object.codec().stream()).anyMatch(has);
    }
    return (value instanceof SavedValue.Num || value instanceof SavedValue.Bool)
        && has.test(value.toString());
  }
}
