package dev.keepsake.data.internal;

import static java.util.Objects.requireNonNull;

import dev.keepsake.data.Field;
import dev.keepsake.data.FieldType;
import dev.keepsake.data.Value;
import java.util.List;
import java.util.Map;

/**
 * A field that is named from the record down through structs, as in {@code knockback.force}.
 *
 * @param live whether the field, or a struct around it, is live
 */
record FieldPath(List<String> names, Field field, boolean live) {
  static FieldPath of(FieldType.StructOf type, String path, String headline) {
    List<String> names = List.of(path.split("\\.", -1));
    FieldType.StructOf around = type;
    Field field = null;
    boolean live = false;
    for (String name : names) {
      if (field != null && field.type() instanceof FieldType.StructOf inner) {
        around = inner;
        field = null;
      }
      field = field == null ? around.field(name).orElse(null) : null;
      if (field == null) {
        throw Refusals.invalid(headline + ": " + Binder.unknownField(path, around) + ".");
      }
      live |= field.live();
    }
    return new FieldPath(names, requireNonNull(field), live);
  }

  /** Returns the struct that sets this field and nothing else. */
  Value.Struct holding(Value value) {
    Value result = value;
    for (int i = names.size() - 1; i >= 0; i--) {
      result = new Value.Struct(Map.of(names.get(i), result));
    }
    return (Value.Struct) result;
  }

  String dotted() {
    return String.join(".", names);
  }
}
