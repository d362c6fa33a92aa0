package dev.keepsake.values.bind;

import dev.keepsake.values.Vector;
import dev.keepsake.values.internal.Fields;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Checks a material's spec against its shader, and builds the material. */
final class MaterialSpec {
  private final Map<String, Material.Type> ownTypes = new LinkedHashMap<>();
  private final Map<String, double[]> ownChannels = new LinkedHashMap<>();

  private MaterialSpec(Fields spec) {
    readOwn(spec.table("floats"), Material.Type.SCALAR);
    readOwn(spec.table("colors"), Material.Type.COLOR);
    readOwn(spec.table("vectors"), Material.Type.VECTOR);
    readOwn(spec.table("bools"), Material.Type.BOOL);
    readOwn(spec.table("textures"), Material.Type.TEXTURE);
  }

  static Material read(Fields spec, Map<String, Map<String, Material.Type>> shaders) {
    String shader = spec.text("shader");
    Fields values = spec.table("values");
    if (values.entries().size() > Material.MAX_BINDINGS) {
      throw spec.error(
          "values binds %s properties, and the limit is %s"
              .formatted(values.entries().size(), Material.MAX_BINDINGS));
    }
    return new MaterialSpec(spec)
        .build(shader, shader == null ? null : shaders.get(shader), values);
  }

  private Material build(
      @Nullable String shader, @Nullable Map<String, Material.Type> described, Fields values) {
    Map<String, Material.Type> declared = described == null ? ownTypes : described;
    Map<String, Material.Property> properties = new LinkedHashMap<>();
    ownTypes.forEach(
        (name, ownType) -> {
          Material.Type type = declared.getOrDefault(name, ownType);
          if (type != Material.Type.TEXTURE) {
            properties.put(name, new Material.Property(name, type, own(name, type), null, 1, 0));
          }
        });
    // With nothing to check the names against, the shader is taken to have whatever is bound.
    boolean unchecked = shader != null && described == null && ownTypes.isEmpty();
    for (Map.Entry<String, @Nullable Object> entry : values.entries().entrySet()) {
      String name = entry.getKey();
      Material.Type type = unchecked ? Material.Type.UNTYPED : declared.get(name);
      if (type == null) {
        String by = described == null ? "the material" : "the shader " + shader;
        String known = String.join(", ", new TreeSet<>(declared.keySet()));
        throw values.error(
            "%s binds a property that is not declared by %s, which has %s"
                .formatted(values.pathOf(name), by, known.isEmpty() ? "none" : known));
      }
      if (type == Material.Type.TEXTURE) {
        throw values.error(
            values.pathOf(name) + " binds a texture slot. Bind a scalar, vector, colour or bool");
      }
      Object given = entry.getValue();
      Fields binding =
          values
              .nested(name, given instanceof String ? Map.of("value", given) : given)
              .only("value", "scale", "offset");
      properties.put(
          name,
          new Material.Property(
              name,
              type,
              own(name, type),
              binding.asValueName("value", binding.get("value")),
              binding.number("scale", 1),
              binding.number("offset", 0)));
    }
    return new Material(shader, properties);
  }

  /** The material's own value in the shape that the shader declares: zero where it gives none. */
  private double[] own(String name, Material.Type type) {
    double[] given = ownChannels.getOrDefault(name, new double[0]);
    int count =
        switch (type) {
          case COLOR, UNTYPED -> 4;
          case VECTOR -> given.length > 1 ? given.length : 3;
          default -> 1;
        };
    double[] channels = Arrays.copyOf(given, count);
    if (given.length == 1) {
      Arrays.fill(channels, given[0]);
    } else if (type == Material.Type.COLOR && given.length < 4) {
      channels[3] = 1;
    }
    return channels;
  }

  private void readOwn(Fields block, Material.Type type) {
    for (Map.Entry<String, @Nullable Object> entry : block.entries().entrySet()) {
      String name = entry.getKey();
      Object value = entry.getValue();
      if (ownTypes.put(name, type) != null) {
        throw block.error(block.pathOf(name) + " is also given in another block. Keep one");
      }
      ownChannels.put(
          name,
          switch (type) {
            case SCALAR -> new double[] {block.asNumber(name, value)};
            case BOOL -> new double[] {block.asFlag(name, value) ? 1 : 0};
            case COLOR -> channels(block, name, value, 3, "r", "g", "b", "a");
            case VECTOR -> channels(block, name, value, 2, "x", "y", "z", "w");
            case TEXTURE, UNTYPED -> new double[0];
          });
    }
  }

  /** Reads channels given as a vector, a list or a table of letters. */
  private static double[] channels(
      Fields block, String name, @Nullable Object value, int least, String... letters) {
    if (value instanceof Vector vector) {
      return new double[] {vector.x(), vector.y(), vector.z()};
    }
    if (value instanceof List<?> list && list.size() >= least && list.size() <= letters.length) {
      return list.stream().mapToDouble(channel -> block.asNumber(name, channel)).toArray();
    }
    if (!(value instanceof Map)) {
      String shape = "a table of %s, or a list of %s to 4 numbers";
      throw block.expected(name, shape.formatted(String.join(", ", letters), least), value);
    }
    Fields table = block.nested(name, value).only(letters);
    int count = letters.length;
    while (count > least && table.get(letters[count - 1]) == null) {
      count--;
    }
    return Arrays.stream(letters).limit(count).mapToDouble(key -> table.number(key, 0)).toArray();
  }
}
