package dev.keepsake.garage;

import dev.keepsake.Keepsake;
import dev.keepsake.values.BuiltInEntities;
import dev.keepsake.values.Entity;
import dev.keepsake.values.Voice;
import dev.keepsake.values.bind.Widget;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/**
 * Stands in for a renderer and a mixer: it reads the bindings, and shows them as a line of text.
 */
final class Display {
  private Display() {}

  static String of(Keepsake game, Entity car) {
    List<String> parts = new ArrayList<>();
    Entity lamp = game.values().find("brake lamp").orElse(car);
    double[] glow = new double[4];
    game.bindings().material("brake-lamp").orElseThrow().bound().get(0).read(lamp, glow);
    parts.add(String.format(Locale.ROOT, "lamp %.1f", glow[0]));

    for (BuiltInEntities.Component component : game.values().builtIn().components(car)) {
      Voice voice = component.voice();
      if (voice != null) {
        parts.add(String.format(Locale.ROOT, "pitch %.2f", voice.pitch()));
      }
    }
    for (Widget label : game.bindings().screen("dashboard").orElseThrow().children()) {
      if (!Objects.equals(label.prop("visible"), false)) {
        parts.add(String.valueOf(label.prop("text")));
      }
    }
    return String.join(" | ", parts);
  }
}
