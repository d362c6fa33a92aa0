package dev.keepsake.format.internal.view;

import dev.keepsake.format.SaveView;
import dev.keepsake.format.SavedValue;
import dev.keepsake.format.spi.OwnCodecs;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Reads the variables of the kept maps out of the one variable that holds them. */
public final class KeptVariables {
  private static final SavedValue THREADS = SavedValue.Text.of(OwnCodecs.THREADS);
  private static final SavedValue REMOVED = SavedValue.Text.of(OwnCodecs.REMOVED);

  private KeptVariables() {}

  public static List<SaveView.KeptVariable> of(Graph graph, Homes homes) {
    List<SaveView.KeptVariable> all = new ArrayList<>();
    if (graph.root().get(SavedValue.Text.of(OwnCodecs.MAPS)) instanceof TableNode maps) {
      for (SavedValue each : maps.values()) {
        if (each instanceof TableNode map) {
          for (SaveView.Entry entry : homes.entries(map)) {
            if (entry.key() instanceof TextNode name
                && !name.equals(THREADS)
                && !name.equals(REMOVED)) {
              all.add(
                  new SaveView.KeptVariable(
                      name.value(), entry.path(), entry.value(), removed(map, name)));
            }
          }
        }
      }
    }
    return all;
  }

  private static List<String> removed(TableNode map, TextNode variable) {
    return map.get(REMOVED) instanceof TableNode all
            && all.get(variable) instanceof TableNode fields
        ? fields.items().stream()
            .flatMap(
                each -> each instanceof TextNode field ? Stream.of(field.value()) : Stream.empty())
            .toList()
        : List.of();
  }
}
