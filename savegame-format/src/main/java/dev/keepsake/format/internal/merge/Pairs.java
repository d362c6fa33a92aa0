package dev.keepsake.format.internal.merge;

import dev.keepsake.format.SavedValue;
import dev.keepsake.format.internal.view.TableNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which table of one save is which of another, one to one. */
final class Pairs {
  /** Two tables that are one. */
  record Pair(TableNode first, TableNode second) {}

  /** The pairs whose contents have yet to be looked at. */
  final Deque<Pair> waiting = new ArrayDeque<>();

  private final Map<SavedValue, TableNode> byFirst = new IdentityHashMap<>();
  private final Map<SavedValue, TableNode> bySecond = new IdentityHashMap<>();
  private final List<Pair> all = new ArrayList<>();

  boolean areFree(TableNode first, TableNode second) {
    return !byFirst.containsKey(first) && !bySecond.containsKey(second);
  }

  void add(TableNode first, TableNode second) {
    byFirst.put(first, second);
    bySecond.put(second, first);
    all.add(new Pair(first, second));
    waiting.add(new Pair(first, second));
  }

  @Nullable TableNode secondOf(SavedValue first) {
    return byFirst.get(first);
  }

  @Nullable TableNode firstOf(SavedValue second) {
    return bySecond.get(second);
  }

  List<Pair> all() {
    return all;
  }
}
