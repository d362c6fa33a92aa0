package dev.keepsake.internal.definitions;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A path to a definition, kept as a chain so that its text is made only if a save needs it. */
final class Route {
  /** How many paths a definition keeps. */
  private static final int MAX_ROUTES = 6;

  /** Definitions deeper than this have no path of their own. */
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
   * Gives each definition below the roots its best few last steps, each after the best route to the
   * definition that it is taken from.
   */
  static void assign(Iterable<Edge> roots) {
    Queue<Route> queue = new PriorityQueue<>(BEST_FIRST);
    int order = 0;
    for (Edge edge : roots) {
      new Route(null, edge, order++).offer(queue);
    }
    while (!queue.isEmpty()) {
      Route route = queue.remove();
      Definition at = route.edge.target();
      if (at.routes.get(0) == route && route.steps < MAX_STEPS) {
        for (Edge edge : at.edges.values()) {
          if (edge.rank() != Edge.Rank.SPARE && !route.passes(edge.target())) {
            new Route(route, edge, order++).offer(queue);
          }
        }
      }
    }
  }

  private void offer(Queue<Route> queue) {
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
      queue.add(this);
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
    // A name makes bare positions needless, and they could only mislead.
    found.removeIf(route -> definition.hasName() && !route.isStable());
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

  boolean isStable() {
    return cost < Edge.Rank.POSITION.cost;
  }

  String text() {
    return parent == null ? edge.step() : parent.text() + edge.step();
  }
}
