package dev.keepsake.internal.definitions;

import dev.keepsake.internal.definitions.Edge.Rank;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Scripts often make definitions in a table that they only loop over, and file each under its name.
 * The place where such a value was made has no name, so the first one that has counts as its home.
 */
final class FirstStores {
  private record Entry(Definition owner, Edge edge, int turn) {}

  private final List<Entry> entries = new ArrayList<>();

  /** Notes an edge to a table's entry, with its {@link StoreLog#turn}. */
  void add(Definition owner, Edge edge, int turn) {
    if (turn >= 0) {
      entries.add(new Entry(owner, edge, turn));
    }
  }

  /**
   * Ranks each definition's earliest entry above its aliases. Each survey has its own {@code pass}.
   */
  void promote(List<Definition> roots, int pass) {
    if (entries.stream().noneMatch(entry -> entry.edge.rank() == Rank.ALIAS)) {
      return;
    }
    markNamed(roots, pass);
    entries.removeIf(entry -> entry.owner.isNew && entry.owner.namedInPass != pass);
    Map<Definition, Integer> earliest = new IdentityHashMap<>();
    entries.forEach(entry -> earliest.merge(entry.edge.target(), entry.turn, Math::min));
    for (Entry entry : entries) {
      Edge edge = entry.edge;
      if (edge.rank() == Rank.ALIAS && entry.turn == earliest.getOrDefault(edge.target(), -1)) {
        entry.owner.edges.put(
            edge.step(),
            new Edge(edge.step(), edge.target(), Rank.FIRST_STORE, true, edge.spelled()));
      }
    }
  }

  private static void markNamed(List<Definition> roots, int pass) {
    Deque<Definition> queue = new ArrayDeque<>(roots);
    while (!queue.isEmpty()) {
      for (Edge edge : queue.remove().edges.values()) {
        Definition target = edge.target();
        if (!edge.isPosition() && target.namedInPass != pass) {
          target.namedInPass = pass;
          queue.add(target);
        }
      }
    }
  }
}
