package dev.keepsake.format.internal.view;

import dev.keepsake.format.SaveView;
import dev.keepsake.format.SavedValue;
import dev.keepsake.format.text.PathSyntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Lists what play did to the definitions that a save holds. */
public final class PlayChanges {
  private PlayChanges() {}

  public static List<SaveView.Change> of(Graph graph) {
    List<SaveView.Change> all = new ArrayList<>();
    int field = graph.root().firstDefinition;
    for (ObjectNode object : graph.held().values()) {
      Place place = new Place(null, graph.root(), graph.root().valueSlot(field++));
      if (object.isChanged()) {
        add(object, place, all);
      }
    }
    return all;
  }

  private static void add(ObjectNode object, Place place, List<SaveView.Change> all) {
    TableNode scripts = Objects.requireNonNull(object.parts.get(Part.CONTENTS));
    TableNode now = Objects.requireNonNull(object.current);
    if (object.saved().getNewSequence()) {
      all.add(new SaveView.Change(place.toString(), scripts, now));
    }
    if (object.saved().getNewMetatable()) {
      all.add(new SaveView.Change(place + PathSyntax.METATABLE, scripts.metatable, now.metatable));
    }
    Map<SavedValue, SavedValue> before = scripts.fields();
    for (int i = 0; i < now.keys.length; i++) {
      SavedValue was = Objects.requireNonNullElse(before.remove(now.keys[i]), SavedValue.Nil.NIL);
      if (!was.equals(now.values[i])) {
        all.add(
            new SaveView.Change(
                new Place(place, now, now.valueSlot(i)).toString(), was, now.values[i]));
      }
    }
    for (int i = 0; i < scripts.keys.length; i++) {
      if (before.containsKey(scripts.keys[i])) {
        all.add(
            new SaveView.Change(
                new Place(place, scripts, scripts.valueSlot(i)).toString(),
                scripts.values[i],
                SavedValue.Nil.NIL));
      }
    }
  }
}
