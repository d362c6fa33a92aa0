package dev.keepsake.internal.definitions;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Queue;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A path to a definition, kept as a chain so that its text is made only if a save needs it. */
final class Route {
  /** How many paths a definition keeps. */
  private static final int MAX_ROUTES = 6;

  /** A definition that is deeper than this starts a path of its own, by number. */
  static final int MAX_STEPS = 48;

  private static final Comparator<Route> BEST_FIRST =
      (a, b) -> a.cost != b.cost ? Long.compare(a.cost, b.cost) : Integer.compare(a.order, b.order);

  final @Nullable Route parent;
  final Edge edge;
  private final long cost;
  private final int steps;

  /** Breaks ties in the order in which the scripts made things. */
  private final int order;

  private Route(@Nullable Route parent, Edge edge, int order) {
    this.parent = parent;
    this.edge = edge;
    this.order = order;
    this.cost = (parent == null ? 0 : parent.cost) + edge.rank().cost;
    this.steps = (parent == null ? 0 : parent.steps) + 1;
  }

  /**
   * Gives each new definition below some edges its best few last steps, each after the best route
   * to the definition that it is taken from.
   *
   * @param starts by the definition that they are taken from, which has a route or starts paths
   */
  static void assign(List<Map.Entry<Definition, Edge>> starts) {
    // There are few different costs, so this is much quicker than a heap.
    NavigableMap<Long, Queue<Route>> queue = new TreeMap<>();
    int order = 0;
    for (Map.Entry<Definition, Edge> start : starts) {
      List<Route> before = start.getKey().routes;
      new Route(before.isEmpty() ? null : before.get(0), start.getValue(), order++).offer(queue);
    }
    while (!queue.isEmpty()) {
      Queue<Route> cheapest = queue.firstEntry().getValue();
      Route route = cheapest.remove();
      if (cheapest.isEmpty()) {
        queue.remove(route.cost);
      }
      Definition at = route.edge.target();
      if (at.routes.get(0) == route && route.steps < MAX_STEPS) {
        for (Edge edge : at.edges.values()) {
          if (edge.rank() != Edge.Rank.SPARE
              && edge.target().isNew
              && !route.passes(edge.target())) {
            new Route(route, edge, order++).offer(queue);
          }
        }
      }
    }
  }

  private void offer(Map<Long, Queue<Route>> queue) {
    List<Route> routes = edge.target().routes;
    int place = routes.size();
    while (place > 0 && cost < routes.get(place - 1).cost) {
      place--;
    }
    routes.add(place, this);
    if (routes.size() > MAX_ROUTES) {
      routes.remove(MAX_ROUTES);
    }
    if (place == 0) {
      queue.computeIfAbsent(cost, unused -> new ArrayDeque<>()).add(this);
    }
  }

  /**
   * The best few routes to a definition: its best, and those that differ in one way to an owner.
   */
  static List<Route> to(Definition definition) {
    List<Route> found = new ArrayList<>(definition.routes);
    Route best = found.isEmpty() ? null : found.get(0);
    for (Route owner = best == null ? null : best.parent; owner != null; owner = owner.parent) {
      for (Route detour : owner.edge.target().routes) {
        if (best != null && detour != owner && !detour.passes(definition)) {
          found.add(best.rerouted(owner, detour));
        }
      }
    }
    // A name makes numbers needless, unless it is only an alias, which a patch may point elsewhere.
    if (best != null && best.cost < Edge.Rank.ALIAS.cost) {
      found.removeIf(route -> route.cost >= Edge.Rank.POSITION.cost);
    }
    found.sort(BEST_FIRST);
    return found.subList(0, Math.min(found.size(), MAX_ROUTES));
  }

  private Route rerouted(Route start, Route detour) {
    return this == start || parent == null
        ? detour
        : new Route(parent.rerouted(start, detour), edge, Integer.MAX_VALUE);
  }

  private boolean passes(Definition definition) {
    for (Route at = this; at != null; at = at.parent) {
      if (at.edge.target() == definition) {
        return true;
      }
    }
    return false;
  }

  String text() {
    return parent == null ? edge.step() : parent.text() + edge.step();
  }
}
