package dev.keepsake.internal.definitions;

import java.util.Comparator;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** A path to a definition, kept as a chain so that its text is made only if a save needs it. */
final class Route {
  /** How many paths a definition keeps. */
  private static final int MAX_ROUTES = 6;

  /** Definitions deeper than this have no path of their own. */
  private static final int MAX_STEPS = 48;

  final @Nullable Route parent;
  final Edge edge;
  private final long cost;
  private final int steps;
  private final int order;

  private Route(@Nullable Route parent, Edge edge, int order) {
    this.parent = parent;
    this.edge = edge;
    this.order = order;
    this.cost = (parent == null ? 0 : parent.cost) + edge.rank().cost;
    this.steps = (parent == null ? 0 : parent.steps) + 1;
  }

  /** Gives each definition below the roots its cheapest few routes. */
  static void assign(Iterable<Edge> roots) {
    PriorityQueue<Route> queue =
        new PriorityQueue<>(
            Comparator.<Route>comparingLong(route -> route.cost)
                .thenComparingInt(route -> route.order));
    int order = 0;
    for (Edge edge : roots) {
      queue.add(new Route(null, edge, order++));
    }
    while (!queue.isEmpty()) {
      Route route = queue.remove();
      Definition at = route.edge.target();
      // A name makes bare positions needless, and they could only mislead.
      if (at.routes.size() == MAX_ROUTES || (at.hasName() && !route.isStable())) {
        continue;
      }
      at.routes.add(route);
      for (Edge edge : at.edges.values()) {
        if (route.steps < MAX_STEPS
            && edge.rank() != Edge.Rank.SPARE
            && edge.target().routes.size() < MAX_ROUTES
            && !route.passes(edge.target())) {
          queue.add(new Route(route, edge, order++));
        }
      }
    }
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
