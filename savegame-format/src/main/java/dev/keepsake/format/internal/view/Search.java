package dev.keepsake.format.internal.view;

import dev.keepsake.format.SaveView;
import dev.keepsake.format.SavedValue;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds text in a save's keys and values. */
public final class Search {

  private final Predicate<String> has;
  private final Map<TextNode, Boolean> longTexts = new IdentityHashMap<>();

  public static Stream<SaveView.Entry> find(Homes homes, String text) {
    Search search = new Search(text);
    return homes.order().stream()
        .flatMap(
            table ->
                IntStream.range(0, table.entries())
                    .map(table::entrySlot)
                    .filter(
                        slot ->
                            search.matches(table.at(slot))
                                || (slot > table.length() && search.matches(table.keyOf(slot))))
                    .mapToObj(slot -> homes.entry(table, slot)));
  }

  private Search(String text) {
    has =
        Pattern.compile(text, Pattern.LITERAL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE)
            .asPredicate();
  }

  private boolean matches(SavedValue value) {
    if (value instanceof TextNode text) {
      return text.isLong()
          ? longTexts.computeIfAbsent(text, unused -> has.test(text.value()))
          : has.test(text.value());
    } else if (value instanceof ObjectNode object) {
      return Stream.concat(object.names().stream(), object.javaText().or(object::codec).stream())
          .anyMatch(has);
    } else if (value instanceof TableNode table) {
      return table.javaClass().filter(has).isPresent();
    }
    return (value instanceof SavedValue.Num || value instanceof SavedValue.Bool)
        && has.test(value.toString());
  }
}
