package dev.keepsake.format.internal.merge;

import dev.keepsake.format.SavedValue;
import dev.keepsake.format.internal.view.TableNode;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the items of one list in another, and pairs those that are tables. */
final class Alignment {
  static final int GONE = -1;

  /** The fields that say which record a table is. */
  private static final List<SavedValue> LABELS =
      List.of(SavedValue.Text.of("id"), SavedValue.Text.of("name"));

  /** How many tables with one hash are tried, so that the time stays linear. */
  private static final int TRIES = 8;

  private final Contents contents;
  private final Pairs pairs;
  private final List<SavedValue> from;
  private final List<SavedValue> to;
  private final int[] places;
  private final BitSet taken = new BitSet();

  private Alignment(Contents contents, Pairs pairs, List<SavedValue> from, List<SavedValue> to) {
    this.contents = contents;
    this.pairs = pairs;
    this.from = from;
    this.to = to;
    places = new int[from.size()];
    Arrays.fill(places, GONE);
  }

  /** For each item of {@code from}, returns the index of an equal one in {@code to}, or GONE. */
  static int[] ofMembers(
      Contents contents, Pairs pairs, List<SavedValue> from, List<SavedValue> to) {
    Alignment alignment = new Alignment(contents, pairs, from, to);
    alignment.findEqual(item -> true);
    return alignment.places;
  }

  /**
   * For each item of a list, returns the index that it has in a later version, or GONE. If nothing
   * has moved, an item that was replaced has the index of its replacement.
   */
  static int[] ofVersions(
      Contents contents, Pairs pairs, List<SavedValue> from, List<SavedValue> to) {
    Alignment alignment = new Alignment(contents, pairs, from, to);
    alignment.findEqual(item -> !TableKinds.isNumberOrBoolean(item));
    for (SavedValue label : LABELS) {
      alignment.findOnly(table -> contents.plainValues(table).get(label));
    }
    alignment.findOnly(table -> table.keys().isEmpty() ? null : contents.plainValues(table));
    alignment.findInPlace();
    return alignment.places;
  }

  private void findEqual(Predicate<SavedValue> mayMove) {
    for (int i = 0; i < Math.min(from.size(), to.size()); i++) {
      placeIfEqual(i, i);
    }
    Map<Object, Deque<Integer>> free = new HashMap<>();
    for (int j = taken.nextClearBit(0); j < to.size(); j = taken.nextClearBit(j + 1)) {
      SavedValue item = to.get(j);
      free.computeIfAbsent(bucket(item, pairs.firstOf(item)), unused -> new ArrayDeque<>()).add(j);
    }
    for (int i = 0; i < from.size(); i++) {
      SavedValue item = from.get(i);
      if (places[i] == GONE && mayMove.test(item)) {
        // A table that the list holds twice may have been paired since the buckets were filled.
        // Its partner is then still in the bucket of its hash, so both buckets are tried.
        Object bucket = bucket(item, pairs.secondOf(item) == null ? null : item);
        if (!placeAmong(i, free.get(bucket))) {
          placeAmong(i, free.get(bucket(item, null)));
        }
      }
    }
  }

  /** A key under which equal items meet: the table that one is paired by, or else its contents. */
  private Object bucket(SavedValue item, @Nullable SavedValue paired) {
    if (paired != null) {
      return paired;
    }
    return item instanceof TableNode table ? contents.hash(table) : contents.token(item);
  }

  private boolean placeAmong(int i, @Nullable Deque<Integer> candidates) {
    Iterator<Integer> each =
        candidates == null ? Collections.emptyIterator() : candidates.iterator();
    for (int tries = 0; tries < TRIES && each.hasNext(); tries++) {
      if (placeIfEqual(i, each.next())) {
        each.remove();
        return true;
      }
    }
    return false;
  }

  private boolean placeIfEqual(int i, int j) {
    if (from.get(i) instanceof TableNode a && to.get(j) instanceof TableNode b) {
      if (pairs.areFree(a, b) && contents.same(a, b)) {
        pairs.add(a, b);
      }
      if (pairs.secondOf(a) != b) {
        return false;
      }
    } else if (!contents.same(from.get(i), to.get(j))) {
      return false;
    }
    place(i, j);
    return true;
  }

  private void place(int i, int j) {
    places[i] = j;
    taken.set(j);
  }

  /**
   * Pairs two remaining tables if a feature, such as an id, is the same in both and unique in each
   * list.
   */
  private void findOnly(Function<TableNode, @Nullable Object> feature) {
    Map<Object, Integer> later = byFeature(to, j -> !taken.get(j), feature);
    byFeature(from, i -> places[i] == GONE, feature)
        .forEach(
            (key, i) -> {
              int j = later.getOrDefault(key, GONE);
              if (i != GONE && j != GONE && pairIfMixable(i, j)) {
                place(i, j);
              }
            });
  }

  private static Map<Object, Integer> byFeature(
      List<SavedValue> items, IntPredicate open, Function<TableNode, @Nullable Object> feature) {
    Map<Object, Integer> found = new LinkedHashMap<>();
    for (int i = 0; i < items.size(); i++) {
      Object key =
          open.test(i) && items.get(i) instanceof TableNode table ? feature.apply(table) : null;
      if (key != null) {
        found.merge(key, i, (one, another) -> GONE);
      }
    }
    return found;
  }

  private boolean pairIfMixable(int i, int j) {
    if (from.get(i) instanceof TableNode a
        && to.get(j) instanceof TableNode b
        && pairs.areFree(a, b)
        && TableKinds.canMix(a, b)
        && !differInId(a, b)) {
      pairs.add(a, b);
      return true;
    }
    return false;
  }

  private boolean differInId(TableNode a, TableNode b) {
    Object id = contents.plainValues(a).get(LABELS.get(0));
    return id != null && !id.equals(contents.plainValues(b).get(LABELS.get(0)));
  }

  private void findInPlace() {
    if (to.size() < from.size()
        || IntStream.range(0, places.length).anyMatch(i -> places[i] != GONE && places[i] != i)) {
      return;
    }
    for (int i = 0; i < places.length; i++) {
      if (places[i] != GONE) {
        continue;
      } else if (from.get(i) instanceof TableNode a && to.get(i) instanceof TableNode b) {
        if (LABELS.stream().anyMatch(changedValues(contents, a, b)::containsKey)) {
          continue; // One record was removed, and another added.
        } else if (isEdit(contents, a, b)) {
          pairIfMixable(i, i);
        }
      }
      place(i, i);
    }
  }

  /**
   * Whether a table looks like an edit of another, and not like a different record: it has the same
   * labels, and either half of the same values or changes only to numbers and booleans.
   */
  static boolean isEdit(Contents contents, TableNode before, TableNode after) {
    Map<Object, Object> changed = changedValues(contents, before, after);
    return LABELS.stream().noneMatch(changed::containsKey)
        && (2 * changed.size() <= contents.plainValues(before).size()
            || changed.values().stream().allMatch(TableKinds::isNumberOrBoolean));
  }

  /** Returns the plain values of one table that a later one no longer has. */
  static Map<Object, Object> changedValues(Contents contents, TableNode before, TableNode after) {
    Map<Object, Object> changed = contents.plainValues(before);
    contents.plainValues(after).forEach(changed::remove);
    return changed;
  }
}
