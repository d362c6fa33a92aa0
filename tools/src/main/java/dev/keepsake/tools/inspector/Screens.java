package dev.keepsake.tools.inspector;

import dev.keepsake.values.Vector;
import dev.keepsake.values.bind.Bindings;
import dev.keepsake.values.bind.Widget;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A game's registered screens, with their bound props as they stand. */
final class Screens {
  record Drawn(String type, Map<String, Object> props, List<Drawn> children) {}

  private Screens() {}

  static Map<String, Drawn> of(Bindings bindings) {
    Map<String, Drawn> screens = new TreeMap<>();
    for (String name : bindings.screenNames()) {
      bindings.screen(name).ifPresent(root -> screens.put(name, draw(root)));
    }
    return screens;
  }

  /** Registering has limited the depth. */
  private static Drawn draw(Widget widget) {
    Map<String, Object> props = new LinkedHashMap<>();
    widget
        .props()
        .forEach(
            (name, value) -> {
              if (value instanceof Number || value instanceof Boolean) {
                props.put(name, value);
              } else if (value instanceof String || value instanceof Vector) {
                props.put(name, value.toString());
              }
            });
    return new Drawn(widget.type(), props, widget.children().stream().map(Screens::draw).toList());
  }
}
