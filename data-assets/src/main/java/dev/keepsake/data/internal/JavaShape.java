package dev.keepsake.data.internal;

import dev.keepsake.data.FieldType;
import dev.keepsake.data.Value;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * How a Java type appears in a schema, and how a value becomes an instance of it.
 *
 * @param reader throws {@link IllegalArgumentException} if the Java type refuses the value
 * @param narrow whether its whole numbers must fit in 32 bits
 */
record JavaShape(
    FieldType type, BiFunction<Value, JavaTypes.References, Object> reader, boolean narrow) {
  static JavaShape of(FieldType type, Function<Value, Object> reader) {
    return new JavaShape(type, (value, references) -> reader.apply(value), false);
  }
}
