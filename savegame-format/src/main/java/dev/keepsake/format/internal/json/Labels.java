package dev.keepsake.format.internal.json;

import dev.keepsake.format.SavedValue;
import dev.keepsake.format.internal.json.JsonIn.Spot;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/** Things that a document names, and may refer to before it defines them. */
final class Labels<T> {
  private final Map<String, T> things = new HashMap<>();
  private final Map<String, Spot> undefined = new LinkedHashMap<>();
  private final Supplier<T> create;

  Labels(Supplier<T> create) {
    this.create = create;
  }

  T refer(String label, JsonIn in) {
    return things.computeIfAbsent(
        label,
        unused -> {
          undefined.put(label, in.spot());
          return create.get();
        });
  }

  T define(String label, JsonIn in) {
    T thing = refer(label, in);
    if (undefined.remove(label) == null) {
      throw in.mistake("the $id " + SavedValue.Text.of(label) + " is given twice");
    }
    return thing;
  }

  /** Fails at the first reference to what was never defined. */
  void requireDefined(String problem, String remedy) {
    if (!undefined.isEmpty()) {
      Map.Entry<String, Spot> first = undefined.entrySet().iterator().next();
      throw first.getValue().mistake(problem + " " + SavedValue.Text.of(first.getKey()), remedy);
    }
  }
}
