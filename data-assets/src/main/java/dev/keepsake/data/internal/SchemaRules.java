package dev.keepsake.data.internal;

import dev.keepsake.data.FieldType;
import dev.keepsake.data.internal.syntax.AssetLiterals;
import dev.keepsake.data.internal.syntax.Limits;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The rules that a schema must meet for files to be able to hold its values. */
public final class SchemaRules {
  private static final Pattern FIELD_NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{M}\\p{N}_]*+");
  private static final Set<FieldType> RANGED =
      Set.of(FieldType.Scalar.INT, FieldType.Scalar.FLOAT, FieldType.Scalar.VECTOR);

  private SchemaRules() {}

  public static void checkField(String name, FieldType type, double min, double max) {
    if (!FIELD_NAME.matcher(name).matches()) {
      throw Refusals.invalid(
          AssetLiterals.excerpt(name)
              + " cannot name a field. Use letters, digits and underscores.");
    }
    if (!(min <= max) || min == Double.POSITIVE_INFINITY || max == Double.NEGATIVE_INFINITY) {
      throw Refusals.invalid(
          "No value of %s lies between min %s and max %s."
              .formatted(name, AssetLiterals.number(min), AssetLiterals.number(max)));
    }
    FieldType leaf = type;
    while (leaf instanceof FieldType.ListOf list) {
      leaf = list.element();
    }
    if ((Double.isFinite(min) || Double.isFinite(max)) && !RANGED.contains(leaf)) {
      throw Refusals.invalid("The field " + name + " holds no numbers, so it has no min or max.");
    }
  }

  public static void checkEnum(List<String> values) {
    if (values.isEmpty()) {
      throw Refusals.invalid("An enum needs at least one value.");
    }
    Set<String> seen = new HashSet<>();
    for (String value : values) {
      if (!AssetLiterals.isWord(value)) {
        throw Refusals.invalid(
            AssetLiterals.excerpt(value)
                + " cannot be an enum value. Use one word that starts with a letter.");
      }
      if (!seen.add(value)) {
        throw Refusals.invalid("The enum value " + value + " is declared twice.");
      }
    }
  }

  /** Refuses to put a type inside one more level if files could not hold the result. */
  public static void checkNesting(FieldType inner) {
    if (depth(inner) >= Limits.NESTING) {
      throw Refusals.invalid("Lists and structs nest more than " + Limits.NESTING + " deep.");
    }
  }

  private static int depth(FieldType type) {
    if (type instanceof FieldType.StructOf struct) {
      return 1 + struct.fields().stream().mapToInt(field -> depth(field.type())).max().orElse(0);
    }
    if (type instanceof FieldType.ListOf list) {
      return 1 + depth(list.element());
    }
    return type == FieldType.Scalar.VECTOR ? 1 : 0;
  }
}
