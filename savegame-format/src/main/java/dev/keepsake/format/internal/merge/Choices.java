package dev.keepsake.format.internal.merge;

import dev.keepsake.format.SavedValue;
import dev.keepsake.format.internal.view.TableNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides, for one value at a time, between mine and theirs. See {@link GraphMerge} for those
 * words.
 */
final class Choices {
  final Contents contents;
  final Lineage toMine;
  final Lineage toTheirs;

  /** The tables that become one in the result. The first of each is mine. */
  final Pairs joined = new Pairs();

  private final Side mine;
  private final Side theirs;

  /** The base's tables that they dropped while I changed something inside. */
  private final Set<SavedValue> rescued = Collections.newSetFromMap(new IdentityHashMap<>());

  Choices(Contents contents, Side base, Side mine, Side theirs) {
    this.contents = contents;
    this.mine = mine;
    this.theirs = theirs;
    toMine = new Lineage(contents, base, mine);
    toTheirs = new Lineage(contents, base, theirs);
    List<Pairs.Pair> dropped = new ArrayList<>();
    for (Pairs.Pair pair : toMine.pairs.all()) {
      TableNode other = toTheirs.pairs.secondOf(pair.first());
      if (other == null) {
        dropped.add(pair);
      } else {
        joined.add(pair.second(), other);
      }
    }
    rescue(dropped);
  }

  private void rescue(List<Pairs.Pair> dropped) {
    Map<TableNode, List<TableNode>> holders = new HashMap<>();
    Deque<TableNode> changed = new ArrayDeque<>();
    for (Pairs.Pair pair : dropped) {
      TableNode old = pair.first();
      for (int slot = 0; slot < old.slots(); slot++) {
        if (old.at(slot) instanceof TableNode inner) {
          holders.computeIfAbsent(inner, unused -> new ArrayList<>()).add(old);
        }
      }
      if (!toMine.isUntouched(old, pair.second())) {
        changed.add(old);
      }
    }
    while (!changed.isEmpty()) {
      TableNode table = changed.remove();
      if (rescued.add(table)) {
        changed.addAll(holders.getOrDefault(table, List.of()));
      }
    }
  }

  /** Whether my value in some place counts as a change from the base's. */
  boolean isChanged(SavedValue before, SavedValue own) {
    return !toMine.isStill(before, own) || rescued.contains(before);
  }

  /** Returns the value for a key. Nil stands for a key that a side lacks. */
  SavedValue choose(SavedValue before, SavedValue own, SavedValue other) {
    if (!isChanged(before, own)) {
      return other;
    }
    if (own instanceof TableNode a
        && other instanceof TableNode b
        && joined.areFree(a, b)
        && (areNewAndAlone(a, b) || contents.same(a, b))) {
      joined.add(a, b);
    }
    return own;
  }

  /**
   * Two new tables at one key are one, unless that key only points to records that live elsewhere.
   */
  private boolean areNewAndAlone(TableNode own, TableNode other) {
    return toMine.pairs.firstOf(own) == null
        && toTheirs.pairs.firstOf(other) == null
        && !mine.isShared(own)
        && !theirs.isShared(other)
        && TableKinds.canMix(own, other);
  }

  /** Returns the base's version of two joined tables, or null if they have none in common. */
  @Nullable TableNode baseOf(TableNode own, TableNode other) {
    TableNode old = toMine.pairs.firstOf(own);
    return old == toTheirs.pairs.firstOf(other) ? old : null;
  }

  /** Returns one table for all the versions of a table of any side. */
  TableNode identity(TableNode table) {
    TableNode own = Objects.requireNonNullElse(joined.firstOf(table), table);
    TableNode other = Objects.requireNonNullElse(joined.secondOf(table), table);
    TableNode old = toMine.pairs.firstOf(own);
    return old != null ? old : Objects.requireNonNullElse(toTheirs.pairs.firstOf(other), other);
  }
}
