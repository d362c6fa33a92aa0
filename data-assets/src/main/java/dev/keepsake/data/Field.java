package dev.keepsake.data;

import dev.keepsake.data.internal.Binder;
import dev.keepsake.data.internal.SchemaRules;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/**
 * One field of a data type or a struct. Start from {@link #of}. A declaration that contradicts
 * itself, such as a default outside the range, throws {@link DataException}.
 *
 * @param name letters, digits and underscores, not starting with a digit
 * @param defaultValue null for zero, empty or the first enum value. A struct's default may leave
 *     fields out
 * @param min the least value of a number, of each component of a vector, or of each item in a list
 *     of those; negative infinity for none
 * @param max the greatest such value; positive infinity for none
 * @param live whether it can be tuned in play. All the fields of a live struct can
 */
public record Field(
    String name,
    FieldType type,
    @Nullable Value defaultValue,
    double min,
    double max,
    boolean live) {
  public Field {
    SchemaRules.checkField(name, type, min, max);
    if (defaultValue != null) {
      Field plain = new Field(name, type, null, min, max, live);
      defaultValue = Binder.conform(defaultValue, plain, name, "Bad default", new ArrayList<>());
    }
  }

  /** Returns a field with no default and no range, which is not live. */
  public static Field of(String name, FieldType type) {
    return new Field(name, type, null, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, false);
  }

  /** Returns a copy that has this value wherever no file sets one. */
  public Field withDefault(Value value) {
    return new Field(name, type, value, min, max, live);
  }

  /** Returns a copy with this least value. */
  public Field withMin(double value) {
    return new Field(name, type, defaultValue, value, max, live);
  }

  /** Returns a copy with this greatest value. */
  public Field withMax(double value) {
    return new Field(name, type, defaultValue, min, value, live);
  }

  /** Returns a copy that can, or cannot, be tuned in play. */
  public Field withLive(boolean value) {
    return new Field(name, type, defaultValue, min, max, value);
  }
}
