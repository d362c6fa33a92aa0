package dev.keepsake.values.bind;

import dev.keepsake.values.Entity;
import dev.keepsake.values.Vector;
import dev.keepsake.values.internal.Checks;
import dev.keepsake.values.internal.Fields;
import dev.keepsake.values.internal.TextFormat;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A named value that stands for a prop of a {@link Widget}. Scale and offset apply first, to a
 * number, to each component of a vector, and to a boolean that is shown as 1 or 0. While the entity
 * holds no value, the fallback is shown as it is.
 */
public final class WidgetBinding {
  private final Entity entity;
  private final String name;
  private final @Nullable TextFormat format;
  private final double scale;
  private final double offset;
  private final @Nullable Object fallback;

  /**
   * Binds a value of a living entity.
   *
   * @param options any of {@code scale}, {@code offset}, {@code fallback} and {@code format}, which
   *     is text with one of {@code %d %f %g %s %x %X}, with C's flags, width and precision
   */
  public WidgetBinding(Entity entity, String name, Map<String, ?> options) {
    Fields fields =
        Fields.of("Cannot bind " + Fields.describe(name) + " on " + entity, options)
            .only("format", "scale", "offset", "fallback");
    if (!entity.valid()) {
      throw fields.error("the entity is dead. Check that it is valid first");
    }
    this.entity = entity;
    this.name = fields.asValueName("name", name);
    String pattern = fields.text("format");
    format = pattern == null ? null : TextFormat.parse(pattern);
    if (pattern != null && format == null) {
      throw fields.expected(
          "format", "text with one conversion (%d, %.1f, %s, %x or %g; %% for a % sign)", pattern);
    }
    scale = fields.number("scale", 1);
    offset = fields.number("offset", 0);
    Object given = fields.get("fallback");
    fallback = given instanceof Number number ? number.doubleValue() : given;
    if (given != null && Checks.kindOf(given) == null) {
      throw fields.expected("fallback", "a number, boolean, string or vector", given);
    }
  }

  /** The value as text, which is empty if there is neither a value nor a fallback. */
  public String text() {
    Object value = entity.get(name);
    if (value == null) {
      return fallback == null ? "" : TextFormat.plain(fallback);
    }
    if (format == null) {
      return TextFormat.plain(scaled(value));
    }
    return format.apply(scaled(format.numeric() ? countable(value) : value));
  }

  /** The value as a number. A string and a vector count as no value. */
  public double number() {
    Object value = entity.get(name);
    if (value != null && scaled(countable(value)) instanceof Double number) {
      return number;
    }
    return fallback != null && countable(fallback) instanceof Double number ? number : 0;
  }

  /** The value as a switch, which is off for false, 0 and empty text. */
  public boolean flag() {
    Object value = entity.get(name);
    Object shown = value == null ? fallback : scaled(countable(value));
    if (shown == null) {
      return false;
    }
    return countable(shown) instanceof Double number ? number != 0 : !shown.equals("");
  }

  /** For the prop {@code value}, which is a slider's number but an input field's text. */
  Object value() {
    Object value = entity.get(name);
    Object shown = value == null ? fallback : value;
    if (format != null || shown instanceof String) {
      return text();
    }
    return shown instanceof Vector ? (value == null ? shown : scaled(shown)) : number();
  }

  private Object scaled(Object value) {
    if (value instanceof Vector v) {
      return new Vector(v.x() * scale + offset, v.y() * scale + offset, v.z() * scale + offset);
    }
    return value instanceof Double number ? number * scale + offset : value;
  }

  private static Object countable(Object value) {
    return value instanceof Boolean flag ? (flag ? 1.0 : 0.0) : value;
  }
}
