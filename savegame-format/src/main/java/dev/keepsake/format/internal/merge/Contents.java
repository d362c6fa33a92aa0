package dev.keepsake.format.internal.merge;

import static dev.keepsake.format.SavedValue.Nil.NIL;

import dev.keepsake.format.SavedValue;
import dev.keepsake.format.internal.view.ObjectNode;
import dev.keepsake.format.internal.view.TableNode;
import dev.keepsake.format.spi.Hashes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Compares values of different saves by what they hold. */
final class Contents {
  /** How far a hash looks into tables. */
  private static final int HASH_DEPTH = 4;

  /** A key of a table and its value. */
  record Entry(SavedValue key, SavedValue value) {}

  /** Tells apart the keys of one table that look the same, such as two equal vectors. */
  private record Repeat(Object token, int count) {}

  private record Pair(TableNode a, TableNode b) {}

  private record Depth(TableNode table, int depth) {}

  private final Definitions definitions;
  private final Map<Pair, Boolean> compared = new HashMap<>();
  private final Map<Depth, Integer> hashes = new HashMap<>();

  Contents(Definitions definitions) {
    this.definitions = definitions;
  }

  /** Returns what is equal for equal values of any side. A table equals only itself. */
  Object token(SavedValue value) {
    return value instanceof ObjectNode object
        ? Objects.requireNonNullElse(definitions.of(object), object.saved())
        : value;
  }

  /** Returns a table's items and fields by the tokens of their keys, in order and without holes. */
  Map<Object, Entry> entries(TableNode table, Function<TableNode, Object> tokenOfTable) {
    Map<Object, Entry> entries = new LinkedHashMap<>();
    for (int slot = 1; slot <= table.length(); slot++) {
      if (table.at(slot) != NIL) {
        SavedValue key = new SavedValue.Num(slot);
        entries.put(key, new Entry(key, table.at(slot)));
      }
    }
    Map<Object, Integer> repeats = new HashMap<>();
    for (int field = 0; field < table.keys().size(); field++) {
      int slot = table.valueSlot(field);
      SavedValue key = table.at(slot - 1);
      Object token = key instanceof TableNode inner ? tokenOfTable.apply(inner) : token(key);
      entries.put(
          entries.containsKey(token)
              ? new Repeat(token, repeats.merge(token, 1, Integer::sum))
              : token,
          new Entry(key, table.at(slot)));
    }
    return entries;
  }

  /** Likewise, with the keys that are tables known only by their order. */
  Map<Object, Entry> entries(TableNode table) {
    return entries(table, key -> TableNode.class);
  }

  /** Returns the value that some entries have for a key, or nil. */
  static SavedValue at(Map<Object, Entry> entries, Object token) {
    Entry entry = entries.get(token);
    return entry == null ? NIL : entry.value();
  }

  /** Returns the entries whose values are not tables, as tokens. */
  Map<Object, Object> plainValues(TableNode table) {
    Map<Object, Object> plain = new HashMap<>();
    entries(table)
        .forEach(
            (key, entry) -> {
              if (!(entry.value() instanceof TableNode)) {
                plain.put(key, token(entry.value()));
              }
            });
    return plain;
  }

  /** Returns a number that is equal for tables that are the {@link #same}. */
  int hash(TableNode table) {
    return hash(table, HASH_DEPTH);
  }

  private int hash(SavedValue value, int depth) {
    if (!(value instanceof TableNode table)) {
      return token(value).hashCode();
    } else if (depth == 0) {
      return 0;
    }
    Integer known = hashes.get(new Depth(table, depth));
    if (known != null) {
      return known;
    }
    int sum = 0;
    for (Entry entry : entries(table).values()) {
      sum += (int) Hashes.of(31.0 * hash(entry.key(), 0) + hash(entry.value(), depth - 1));
    }
    hashes.put(new Depth(table, depth), sum);
    return sum;
  }

  /** Whether two values hold the same at every depth, whatever the order of their keys. */
  boolean same(SavedValue a, SavedValue b) {
    if (!(a instanceof TableNode first && b instanceof TableNode second)) {
      return token(a).equals(token(b));
    }
    Pair start = new Pair(first, second);
    Map<Pair, @Nullable Pair> holders = new HashMap<>();
    holders.put(start, null);
    Deque<Pair> waiting = new ArrayDeque<>(List.of(start));
    while (!waiting.isEmpty()) {
      Pair pair = waiting.remove();
      Boolean known = compared.get(pair);
      List<Pair> inner = new ArrayList<>();
      if (known != null ? !known : !sameOnTop(pair, inner)) {
        for (Pair differing = pair; differing != null; differing = holders.get(differing)) {
          compared.put(differing, false);
        }
        return false;
      }
      for (Pair each : inner) {
        if (!holders.containsKey(each)) {
          holders.put(each, pair);
          waiting.add(each);
        }
      }
    }
    holders.keySet().forEach(pair -> compared.put(pair, true));
    return true;
  }

  /** Compares all but the tables inside, which it adds to {@code inner}. */
  private boolean sameOnTop(Pair pair, List<Pair> inner) {
    BiPredicate<SavedValue, SavedValue> fit =
        (a, b) ->
            (a instanceof TableNode x && b instanceof TableNode y)
                ? inner.add(new Pair(x, y))
                : token(a).equals(token(b));
    Map<Object, Entry> first = entries(pair.a);
    Map<Object, Entry> second = entries(pair.b);
    if (first.size() != second.size() || !fit.test(pair.a.metatable(), pair.b.metatable())) {
      return false;
    }
    for (Map.Entry<Object, Entry> each : first.entrySet()) {
      Entry other = second.get(each.getKey());
      if (other == null
          || !fit.test(each.getValue().key(), other.key())
          || !fit.test(each.getValue().value(), other.value())) {
        return false;
      }
    }
    return true;
  }
}
