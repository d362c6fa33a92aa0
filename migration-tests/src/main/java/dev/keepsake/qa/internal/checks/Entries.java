package dev.keepsake.qa.internal.checks;

import dev.keepsake.format.SavedValue;
import dev.keepsake.format.text.PathSyntax;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Visits the entries of saved tables, each with the step that a {@link Shape} knows it by. */
final class Entries {
  interface Visitor {
    /** The step is {@link Shape#ITEMS} unless the key is a name. A metatable has a nil key. */
    void accept(SavedValue key, String step, SavedValue value);
  }

  /** A save has few names, each of them in many tables. */
  private final Map<SavedValue, String> steps = new IdentityHashMap<>();

  void forEach(SavedValue.Table table, Visitor visitor) {
    if (table.metatable() != SavedValue.Nil.NIL && table.javaClass().isEmpty()) {
      visitor.accept(SavedValue.Nil.NIL, PathSyntax.METATABLE, table.metatable());
    }
    int index = 0;
    for (SavedValue item : table.items()) {
      index++;
      if (item != SavedValue.Nil.NIL) {
        visitor.accept(new SavedValue.Num(index), Shape.ITEMS, item);
      }
    }
    List<SavedValue> keys = table.keys();
    List<SavedValue> values = table.values();
    for (int i = 0; i < keys.size(); i++) {
      // A field that is null is absent, as one that is nil would be.
      if (!(values.get(i) instanceof SavedValue.External value && value.isNull())) {
        visitor.accept(keys.get(i), stepTo(keys.get(i)), values.get(i));
      }
    }
  }

  private String stepTo(SavedValue key) {
    return key instanceof SavedValue.Text text
        ? steps.computeIfAbsent(
            key, unused -> PathSyntax.isIdentifier(text.value()) ? "." + text.value() : Shape.ITEMS)
        : Shape.ITEMS;
  }
}
