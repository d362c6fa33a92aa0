package dev.keepsake.data;

import dev.keepsake.data.internal.Layers;
import dev.keepsake.data.internal.Refusals;
import dev.keepsake.data.internal.SchemaRules;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a field holds. {@code toString} gives the word by which scripts name the kind. */
public sealed interface FieldType {
  /** The types that need no further description. */
  enum Scalar implements FieldType {
    BOOL,
    INT,
    FLOAT,
    STRING,
    COLOR,
    VECTOR,
    ASSET;

    /** Returns the type that a word such as {@code float} names. */
    public static Optional<Scalar> named(String word) {
      return Stream.of(values()).filter(type -> type.toString().equals(word)).findFirst();
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** One of a fixed set of words. The first is the default. */
  record EnumOf(List<String> values) implements FieldType {
    public EnumOf {
      values = List.copyOf(values);
      SchemaRules.checkEnum(values);
    }

    @Override
    public String toString() {
      return "enum";
    }
  }

  /** Any number of values of one type. */
  record ListOf(FieldType element) implements FieldType {
    public ListOf {
      SchemaRules.checkNesting(element);
    }

    @Override
    public String toString() {
      return "list";
    }
  }

  /** Named fields. */
  final class StructOf implements FieldType {
    private final List<Field> fields;
    private final Map<String, Field> byName = new HashMap<>();
    private final Value.Struct defaults;

    /** Refuses two fields of one name. */
    public StructOf(List<Field> fields) {
      this.fields = List.copyOf(fields);
      Map<String, Value> initial = new LinkedHashMap<>();
      for (Field field : this.fields) {
        SchemaRules.checkNesting(field.type());
        if (byName.put(field.name(), field) != null) {
          throw Refusals.invalid("The field " + field.name() + " is declared twice.");
        }
        Value zero = Layers.zero(field.type());
        initial.put(field.name(), Layers.overlay(field.type(), zero, field.defaultValue()));
      }
      this.defaults = new Value.Struct(initial);
    }

    /** Returns the fields in their declared order. */
    public List<Field> fields() {
      return fields;
    }

    /** Returns the field of this name. */
    public Optional<Field> field(String name) {
      return Optional.ofNullable(byName.get(name));
    }

    /** Returns the value of every field when nothing sets it. */
    public Value.Struct defaults() {
      return defaults;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof StructOf struct && fields.equals(struct.fields);
    }

    @Override
    public int hashCode() {
      return fields.hashCode();
    }

    @Override
    public String toString() {
      return "struct";
    }
  }
}
