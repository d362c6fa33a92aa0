package dev.keepsake.format.internal.merge;

import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.format.internal.view.Graph;
import dev.keepsake.format.internal.view.GraphReader;
import dev.keepsake.format.internal.view.ObjectNode;
import dev.keepsake.format.internal.view.TableNode;
import dev.keepsake.format.spi.Manifests;
import dev.keepsake.format.spi.proto.Manifest;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One of the three saves of a merge, as it is stored. */
final class Side {
  final Manifest manifest;

  /** The variables' values by name, nil for those that are unset. */
  final TableNode variables;

  /** Every definition that the save names. */
  final Set<ObjectNode> definitions = new LinkedHashSet<>();

  private final Set<TableNode> shared = new HashSet<>();

  Side(SaveFile file, SaveLimits limits) {
    Graph graph = GraphReader.read(file, limits, false);
    manifest = graph.manifest();
    variables = graph.variables();
    definitions.addAll(graph.held().values());
    for (TableNode table : graph.tables()) {
      for (int slot = 0; slot < table.slots(); slot++) {
        if (table.at(slot) instanceof ObjectNode object && Manifests.hasNames(object.saved())) {
          definitions.add(object);
        }
      }
    }
    findShared();
  }

  /** Whether several places hold a table. A reference to it from inside it does not count. */
  boolean isShared(TableNode table) {
    return shared.contains(table);
  }

  private void findShared() {
    // For each table that has been met, its next slot. Past the last one, the walk has left it.
    Map<TableNode, Integer> next = new HashMap<>(Map.of(variables, 0));
    Deque<TableNode> path = new ArrayDeque<>(List.of(variables));
    while (!path.isEmpty()) {
      TableNode table = path.element();
      int slot = next.merge(table, 1, Integer::sum) - 1;
      if (slot == table.slots()) {
        path.pop();
      } else if (table.at(slot) instanceof TableNode inner) {
        Integer reached = next.putIfAbsent(inner, 0);
        if (reached == null) {
          path.push(inner);
        } else if (reached > inner.slots()) {
          shared.add(inner);
        }
      }
    }
  }
}
