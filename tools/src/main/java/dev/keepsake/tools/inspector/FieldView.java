package dev.keepsake.tools.inspector;

import dev.keepsake.data.Field;
import dev.keepsake.data.FieldType;
import dev.keepsake.data.Value;
import java.util.List;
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
  static List<FieldView> all(FieldType.StructOf struct, boolean live, Wire wire) {
    return struct.fields().stream()
        .map(field -> of(field, field.type(), live || field.live(), wire))
        .toList();
  }

  private static FieldView of(Field field, FieldType type, boolean live, Wire wire) {
    Value zero =
        new FieldType.StructOf(List.of(Field.of("zero", type)))
            .defaults()
            .find("zero")
            .orElseThrow();
    return new FieldView(
        field.name(),
        type.toString(),
        Double.isFinite(field.min()) ? field.min() : null,
        Double.isFinite(field.max()) ? field.max() : null,
        live,
        type instanceof FieldType.EnumOf words ? words.values() : List.of(),
        type instanceof FieldType.ListOf list ? of(field, list.element(), live, wire) : null,
        type instanceof FieldType.StructOf struct ? all(struct, live, wire) : List.of(),
        wire.write(zero));
  }
}
