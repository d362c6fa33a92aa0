package dev.keepsake.data;

import dev.keepsake.data.internal.syntax.AssetLiterals;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * The immutable value of a field.
 *
 * <p>A value that is handed in, as a default, a tuning or an edit, may take the looser form that a
 * script or a web page has: either kind of number if nothing is lost, {@link Text} for a colour
 * ({@code "#ff8a3dff"}) or an asset's id, {@link Items} of numbers for a vector, and empty {@link
 * Items} or an empty {@link Struct} for each other. A tuning or an edit may also give an asset's
 * path as {@link Text}; if it is accepted, that file gets an id. A value that is handed out always
 * has exactly the form of its field's type.
 */
public sealed interface Value {
  /** A {@code bool}. */
  record Bool(boolean value) implements Value {}

  /** An {@code int}. */
  record Int(long value) implements Value {}

  /** A {@code float}. No field holds NaN or an infinity. */
  record Real(double value) implements Value {}

  /** A {@code string}, or the name of an {@code enum} value. */
  record Text(String value) implements Value {}

  /** A {@code color}, as {@code 0xRRGGBBAA}. Its channels run from 0 to 255. */
  record Color(int rgba) implements Value {
    public int red() {
      return rgba >>> 24;
    }

    public int green() {
      return (rgba >>> 16) & 0xff;
    }

    public int blue() {
      return (rgba >>> 8) & 0xff;
    }

    public int alpha() {
      return rgba & 0xff;
    }
  }

  /** A {@code vector} of two to four numbers. A component that it lacks reads as zero. */
  record Vector(List<Double> components) implements Value {
    public Vector {
      components = List.copyOf(components);
    }

    public double x() {
      return component(0);
    }

    public double y() {
      return component(1);
    }

    public double z() {
      return component(2);
    }

    public double w() {
      return component(3);
    }

    private double component(int index) {
      return index < components.size() ? components.get(index) : 0;
    }
  }

  /**
   * An {@code asset}: the id of any file, or the empty string for none. An id of zeros is none too.
   *
   * @see DataAssets#follow
   */
  record Asset(String id) implements Value {
    /** The empty reference. */
    public static final Asset NONE = new Asset("");

    public Asset {
      id = AssetLiterals.isNoAsset(id) ? "" : id.toLowerCase(Locale.ROOT);
    }

    /** Returns whether this is {@link #NONE}. */
    public boolean isEmpty() {
      return id.isEmpty();
    }
  }

  /** A {@code list}. */
  record Items(List<Value> items) implements Value {
    public Items {
      items = List.copyOf(items);
    }
  }

  /** A {@code struct}, a record or a row. A whole one has its fields in their declared order. */
  record Struct(Map<String, Value> fields) implements Value {
    /** A struct that sets nothing. */
    public static final Struct EMPTY = new Struct(Map.of());

    public Struct {
      fields = Collections.unmodifiableMap(new LinkedHashMap<>(fields));
    }

    /** Returns the field at a path such as {@code speed} or {@code knockback.force}. */
    public Optional<Value> find(String path) {
      Value value = this;
      for (String name : path.split("\\.", -1)) {
        value = value instanceof Struct struct ? struct.fields.get(name) : null;
      }
      return Optional.ofNullable(value);
    }
  }
}
