package dev.keepsake.data.internal;

import static java.util.Objects.requireNonNull;

import dev.keepsake.data.Field;
import dev.keepsake.data.FieldType;
import dev.keepsake.data.Value;
import dev.keepsake.data.internal.syntax.Node;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How defaults, bases, own fields and tuning stack up. A struct is overlaid field by field; any
 * other value replaces what is below it.
 */
public final class Layers {
  private Layers() {}

  public static Value zero(FieldType type) {
    if (type instanceof FieldType.Scalar scalar) {
      return switch (scalar) {
        case BOOL -> new Value.Bool(false);
        case INT -> new Value.Int(0);
        case FLOAT -> new Value.Real(0);
        case STRING -> new Value.Text("");
        case COLOR -> new Value.Color(0);
        case VECTOR -> new Value.Vector(List.of(0.0, 0.0, 0.0));
        case ASSET -> Value.Asset.NONE;
      };
    }
    if (type instanceof FieldType.EnumOf options) {
      return new Value.Text(options.values().get(0));
    }
    return type instanceof FieldType.StructOf struct
        ? struct.defaults()
        : new Value.Items(List.of());
  }

  /** Returns a whole value, given a whole one below and perhaps a partial one above. */
  public static Value overlay(FieldType type, Value below, @Nullable Value above) {
    if (type instanceof FieldType.StructOf struct && above instanceof Value.Struct fields) {
      return overlayFields(struct, (Value.Struct) below, fields);
    }
    if (type instanceof FieldType.ListOf list && above instanceof Value.Items given) {
      Value zero = zero(list.element());
      return new Value.Items(
          given.items().stream().map(item -> overlay(list.element(), zero, item)).toList());
    }
    return above == null ? below : above;
  }

  static Value.Struct overlayFields(
      FieldType.StructOf type, Value.Struct below, Value.Struct above) {
    if (above.fields().isEmpty()) {
      return below;
    }
    Map<String, Value> result = new LinkedHashMap<>(below.fields());
    for (Field field : type.fields()) {
      Value value = above.fields().get(field.name());
      result.computeIfPresent(field.name(), (name, old) -> overlay(field.type(), old, value));
    }
    return new Value.Struct(result);
  }

  /** Drops the fields that change nothing. Those with a problem stay, for someone to mend. */
  static Node.Block withoutInherited(Node.Block own, FieldType.StructOf type, Value.Struct below) {
    Node.Block result = own;
    for (Field field : type.fields()) {
      Node node = own.get(field.name());
      Value inherited = requireNonNull(below.fields().get(field.name()));
      if (node instanceof Node.Block block && field.type() instanceof FieldType.StructOf inner) {
        Node.Block rest = withoutInherited(block, inner, (Value.Struct) inherited);
        result = result.with(field.name(), rest.entries().isEmpty() ? null : rest);
      } else if (node != null) {
        Value value = Binder.clean(node, field);
        if (value != null && overlay(field.type(), inherited, value).equals(inherited)) {
          result = result.with(field.name(), null);
        }
      }
    }
    return result;
  }
}
