package dev.keepsake.values.bind;

import dev.keepsake.values.Entity;
import dev.keepsake.values.Kind;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An immutable material, which gives each entity that wears it a reading of its own. */
public final class Material {
  /** The most properties that one material can bind. */
  public static final int MAX_BINDINGS = 32;

  /** What a shader's property is. */
  public enum Type {
    SCALAR,
    VECTOR,
    COLOR,
    BOOL,
    /** A texture slot, which cannot be bound. */
    TEXTURE,
    /** Bound, but declared by neither shader nor material. It takes a number or a vector. */
    UNTYPED
  }

  private final @Nullable String shader;
  private final Map<String, Property> properties;
  private final List<Property> bound;

  Material(@Nullable String shader, Map<String, Property> properties) {
    this.shader = shader;
    this.properties = Collections.unmodifiableMap(properties);
    this.bound = properties.values().stream().filter(p -> p.value != null).toList();
  }

  /** The shader's name, or null if the spec gives none. */
  public @Nullable String shader() {
    return shader;
  }

  /** Every property that the material gives or binds, bar textures, by name. */
  public Map<String, Property> properties() {
    return properties;
  }

  /** The properties that follow a named value, which are those to read for each entity. */
  public List<Property> bound() {
    return bound;
  }

  /** A scalar, vector, colour or bool property of a material. */
  public static final class Property {
    private final String name;
    private final Type type;
    private final double[] own;
    private final @Nullable String value;
    private final double scale;
    private final double offset;

    Property(
        String name, Type type, double[] own, @Nullable String value, double scale, double offset) {
      this.name = name;
      this.type = type;
      this.own = own;
      this.value = value;
      this.scale = scale;
      this.offset = offset;
    }

    public String name() {
      return name;
    }

    public Type type() {
      return type;
    }

    /** The type, except that an untyped property is a vector or a scalar, as its value is now. */
    public Type typeFor(Entity wearer) {
      if (type != Type.UNTYPED || value == null) {
        return type;
      }
      return wearer.inherited(value, new double[4]) == Kind.VECTOR ? Type.VECTOR : Type.SCALAR;
    }

    /**
     * 1 for a scalar or bool, 4 for a colour or an untyped property, and for a vector as many as
     * the material gave, or 3.
     */
    public int channels() {
      return own.length;
    }

    /**
     * Resolves the property for an entity, and allocates nothing. It is {@code value * scale +
     * offset}, from the entity or its nearest ancestor that holds the name. A boolean is 1 or 0, a
     * number fills every channel, and a vector fills up to three. Where there is no value, or a
     * string, the material's own stands. A bool property is 1 unless the result is 0.
     *
     * @param out four elements or more, of which the first {@link #channels} receive the result
     */
    public void read(Entity wearer, double[] out) {
      Kind kind = value == null ? null : wearer.inherited(value, out);
      int driven = kind == null || kind == Kind.STRING ? 0 : kind == Kind.VECTOR ? 3 : 4;
      out[3] = out[0];
      for (int i = 0; i < own.length; i++) {
        out[i] = i < driven ? out[i] * scale + offset : own[i];
      }
      if (type == Type.BOOL) {
        out[0] = out[0] == 0 ? 0 : 1;
      }
    }
  }
}
