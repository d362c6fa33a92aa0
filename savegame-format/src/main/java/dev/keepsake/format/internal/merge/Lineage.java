package dev.keepsake.format.internal.merge;

import dev.keepsake.format.SavedValue;
import dev.keepsake.format.internal.view.TableNode;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What became of each table of the base in one of the later saves. A save has no ids for tables, so
 * they are followed by their keys, and in lists by their contents.
 */
final class Lineage {
  /** Two tables at the same key, one of which other places hold too. */
  private record Doubt(Pairs.Pair pair, int changes, int order) {}

  /** The first of each is the base's. */
  final Pairs pairs = new Pairs();

  private final Contents contents;
  private final Side base;
  private final Side later;
  private final Map<TableNode, int[]> places = new HashMap<>();

  /**
   * After {@code Selected = Heroes[2]}, the key Selected no longer leads to the same hero. So
   * shared tables wait until all else is paired, and the most alike go first.
   */
  private final Queue<Doubt> doubts =
      new PriorityQueue<>(Comparator.comparingInt(Doubt::changes).thenComparingInt(Doubt::order));

  /** At how many keys each doubtful pair has been met. */
  private final Map<Pairs.Pair, Integer> meetings = new HashMap<>();

  /** Tables with tables as keys wait longest, so that most of those keys are paired by then. */
  private final Queue<Pairs.Pair> keyed = new ArrayDeque<>();

  Lineage(Contents contents, Side base, Side later) {
    this.contents = contents;
    this.base = base;
    this.later = later;
    followKeys(base.variables, later.variables);
    while (!pairs.waiting.isEmpty() || !doubts.isEmpty() || !keyed.isEmpty()) {
      if (!pairs.waiting.isEmpty()) {
        follow(pairs.waiting.remove());
      } else if (!doubts.isEmpty()) {
        settle(doubts.remove().pair());
      } else {
        followTableKeys(keyed.remove());
      }
    }
  }

  private void follow(Pairs.Pair pair) {
    TableNode old = pair.first();
    TableNode now = pair.second();
    if (TableKinds.isJavaSet(old)) {
      places.put(old, Alignment.ofMembers(contents, pairs, old.items(), now.items()));
    } else if (TableKinds.isList(old) && TableKinds.isList(now)) {
      places.put(old, Alignment.ofVersions(contents, pairs, old.items(), now.items()));
    }
    meet(old.metatable(), now.metatable());
    followKeys(old, now);
    if (!TableKinds.tableKeys(old).isEmpty()) {
      keyed.add(pair);
    }
  }

  private void followKeys(TableNode old, TableNode now) {
    boolean aligned = places.containsKey(old);
    meetAtKeys(
        old, now, key -> !(key instanceof TableNode || (aligned && key instanceof SavedValue.Num)));
  }

  private void followTableKeys(Pairs.Pair pair) {
    Alignment.ofMembers(
        contents, pairs, TableKinds.tableKeys(pair.first()), TableKinds.tableKeys(pair.second()));
    meetAtKeys(pair.first(), pair.second(), TableNode.class::isInstance);
  }

  private void meetAtKeys(TableNode old, TableNode now, Predicate<SavedValue> wanted) {
    Map<Object, Contents.Entry> entries =
        contents.entries(now, key -> Objects.requireNonNullElse(pairs.firstOf(key), key));
    contents
        .entries(old, key -> key)
        .forEach(
            (token, entry) -> {
              Contents.Entry other = entries.get(token);
              if (other != null && wanted.test(entry.key())) {
                meet(entry.value(), other.value());
              }
            });
  }

  private void meet(SavedValue before, SavedValue after) {
    if (!(before instanceof TableNode old && after instanceof TableNode now)
        || !pairs.areFree(old, now)
        || !(TableKinds.canMix(old, now) || contents.same(old, now))) {
      return;
    }
    if (!base.isShared(old) && !later.isShared(now)) {
      pairs.add(old, now);
      return;
    }
    Pairs.Pair pair = new Pairs.Pair(old, now);
    if (meetings.merge(pair, 1, Integer::sum) <= 2) {
      int changes = Alignment.changedValues(contents, old, now).size();
      doubts.add(new Doubt(pair, changes, meetings.size()));
    }
  }

  private void settle(Pairs.Pair pair) {
    if (pairs.areFree(pair.first(), pair.second())
        && (meetings.getOrDefault(pair, 0) > 1
            || Alignment.isEdit(contents, pair.first(), pair.second()))) {
      pairs.add(pair.first(), pair.second());
    }
  }

  /** For each item of a list of the base, its index now. Null if it is not a list in both saves. */
  int @Nullable [] placesOf(TableNode old) {
    return places.get(old);
  }

  /** Whether a later value is the base's: the same table, whatever it holds now, or an equal. */
  boolean isStill(SavedValue before, SavedValue after) {
    return before instanceof TableNode
        ? pairs.secondOf(before) == after
        : contents.same(before, after);
  }

  /** Whether a table's own entries, and their order, are as they were. */
  boolean isUntouched(TableNode old, TableNode now) {
    return old.length() == now.length()
        && old.slots() == now.slots()
        && IntStream.range(0, old.slots()).allMatch(slot -> isStill(old.at(slot), now.at(slot)));
  }
}
