package dev.keepsake.tools.inspector;

import dev.keepsake.data.Field;
import dev.keepsake.data.FieldType;
import dev.keepsake.data.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A field's declaration, from which the page picks a control.
 *
 * @param values the words of an enum
 * @param item what a list holds, with the list's range
 * @param fields those of a struct
 * @param initial the value that a new item starts with
 */
record FieldView(
    String name,
    String type,
    @Nullable Double min,
    @Nullable Double max,
    boolean live,
    List<String> values,
    @Nullable FieldView item,
    List<FieldView> fields,
    Object initial) {
  static List<FieldView> all(FieldType.StructOf struct, boolean live, FieldJson fieldJson) {
    return struct.fields().stream()
        .map(field -> of(field, field.type(), live || field.live(), fieldJson))
        .toList();
  }

  private static FieldView of(Field field, FieldType type, boolean live, FieldJson fieldJson) {

    return new FieldView(
        field.name(),
        type.toString(),
        Double.isFinite(field.min()) ? field.min() : null,
        Double.isFinite(field.max()) ? field.max() : null,
        live,
        type instanceof FieldType.EnumOf words ? words.values() : List.of(),
        type instanceof FieldType.ListOf list ? of(field, list.element(), live, fieldJson) : null,
        type instanceof FieldType.StructOf struct ? all(struct, live, fieldJson) : List.of(),
        fieldJson.write(initial(field, type)));
  }

  /** Zero, or what is nearest to it in the range. */
  private static Value initial(Field range, FieldType type) {
    double nearest = Math.max(range.min(), Math.min(range.max(), 0));
    if (type == FieldType.Scalar.INT) {
      return new Value.Int((long) (nearest > 0 ? Math.ceil(nearest) : Math.floor(nearest)));
    } else if (type == FieldType.Scalar.FLOAT) {
      return new Value.Real(nearest);
    } else if (type == FieldType.Scalar.VECTOR) {
      return new Value.Vector(List.of(nearest, nearest, nearest));
    } else if (type instanceof FieldType.StructOf struct) {
      Map<String, Value> fields = new LinkedHashMap<>(struct.defaults().fields());
      struct.fields().stream()
          .filter(field -> field.defaultValue() == null)
          .forEach(field -> fields.put(field.name(), initial(field, field.type())));
      return new Value.Struct(fields);
    }
    return new FieldType.StructOf(List.of(Field.of("zero", type)))
        .defaults()
        .find("zero")
        .orElseThrow();
  }
}
