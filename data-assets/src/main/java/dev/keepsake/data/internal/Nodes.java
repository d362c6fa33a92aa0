package dev.keepsake.data.internal;

import dev.keepsake.data.Field;
import dev.keepsake.data.FieldType;
import dev.keepsake.data.Value;
import dev.keepsake.data.internal.syntax.AssetLiterals;
import dev.keepsake.data.internal.syntax.Node;
import dev.keepsake.data.internal.syntax.Position;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Spells values as a file would, taking their loose forms into account. */
final class Nodes {
  private static final Position AT = Position.START;

  private Nodes() {}

  /**
   * A value that does not fit the type is spelled only far enough for {@link Binder} to name it, so
   * the type bounds the recursion.
   */
  static Node of(Value value, @Nullable FieldType type) {
    Node node = spell(value, type);
    // Only files number an enum's values. They count from 0, which a script would not expect.
    return type instanceof FieldType.EnumOf && node instanceof Node.Numeral number
        ? new Node.Word(AT, number.text())
        : node;
  }

  private static Node spell(Value value, @Nullable FieldType type) {
    if (value instanceof Value.Bool bool) {
      return new Node.Word(AT, Boolean.toString(bool.value()));
    } else if (value instanceof Value.Int number) {
      return new Node.Numeral(AT, Long.toString(number.value()));
    } else if (value instanceof Value.Real number) {
      return real(number.value(), type);
    } else if (value instanceof Value.Text text) {
      return text(text.value(), type);
    } else if (value instanceof Value.Color color) {
      return new Node.Color(AT, color.rgba());
    } else if (value instanceof Value.Asset asset) {
      return new Node.Link(AT, asset.id());
    } else if (value instanceof Value.Vector vector) {
      return new Node.Items(AT, vector.components().stream().map(n -> real(n, null)).toList());
    } else if (value instanceof Value.Items list) {
      return items(list.items(), type);
    }
    return struct(((Value.Struct) value).fields(), type);
  }

  private static Node real(double value, @Nullable FieldType type) {
    if (!Double.isFinite(value)) {
      return new Node.Word(AT, AssetLiterals.number(value));
    }
    boolean whole = type == FieldType.Scalar.INT && value == Math.rint(value);
    return new Node.Numeral(
        AT, whole ? new BigDecimal(value).toPlainString() : AssetLiterals.number(value));
  }

  private static Node text(String text, @Nullable FieldType type) {
    if (type == FieldType.Scalar.ASSET) {
      return new Node.Link(AT, text);
    }
    boolean bare = type == FieldType.Scalar.COLOR || type instanceof FieldType.EnumOf;
    Node atom = bare ? AssetLiterals.atom(AT, text) : null;
    return atom == null ? new Node.Text(AT, text) : atom;
  }

  private static Node items(List<Value> items, @Nullable FieldType type) {
    if (items.isEmpty() && type instanceof FieldType.StructOf) {
      return Node.Block.EMPTY;
    }
    if (type == null) {
      return new Node.Items(AT, Collections.nCopies(items.size(), Node.Block.EMPTY));
    }
    FieldType element = type instanceof FieldType.ListOf list ? list.element() : null;
    return new Node.Items(AT, items.stream().map(item -> of(item, element)).toList());
  }

  private static Node struct(Map<String, Value> fields, @Nullable FieldType type) {
    if (fields.isEmpty() && type instanceof FieldType.ListOf) {
      return new Node.Items(AT, List.of());
    }
    List<Node.Entry> entries = new ArrayList<>();
    if (type instanceof FieldType.StructOf struct) {
      fields.forEach(
          (name, value) -> {
            FieldType inner = struct.field(name).map(Field::type).orElse(null);
            entries.add(new Node.Entry(AT, name, of(value, inner)));
          });
    }
    return new Node.Block(AT, entries);
  }
}
