package dev.keepsake.format.internal.json;

import dev.keepsake.format.SavedValue;
import dev.keepsake.format.internal.view.TableNode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The order of keys is part of a game's state, and JSON tools reorder members freely. So an export
 * lists each set of keys once, in its order, and an import puts members back in that order.
 */
final class KeyOrders {
  private final Map<Set<SavedValue>, List<SavedValue>> orders = new LinkedHashMap<>();

  /** For each order that has been met, the listed order of the same keys. */
  private final Map<List<SavedValue>, List<SavedValue>> met = new HashMap<>();

  /** Returns the listed order of these keys, and lists this one if they have none yet. */
  List<SavedValue> orderOf(List<SavedValue> keys) {
    return met.computeIfAbsent(keys, k -> orders.computeIfAbsent(new HashSet<>(k), unused -> k));
  }

  /** Returns the listed order of these keys, or else theirs. */
  List<SavedValue> lookUp(List<SavedValue> keys) {
    return met.computeIfAbsent(keys, k -> orders.getOrDefault(new HashSet<>(k), k));
  }

  List<List<SavedValue>> all() {
    return List.copyOf(orders.values());
  }

  /** Moves the keys that {@code order} names to the front, in that order. */
  static void arrange(TableNode table, List<SavedValue> order) {
    if (!order.equals(table.keys())) {
      Map<SavedValue, SavedValue> rest = table.fields();
      Map<SavedValue, SavedValue> fields = new LinkedHashMap<>();
      for (SavedValue key : order) {
        fields.computeIfAbsent(key, rest::remove);
      }
      fields.putAll(rest);
      table.setFields(fields);
    }
  }
}
