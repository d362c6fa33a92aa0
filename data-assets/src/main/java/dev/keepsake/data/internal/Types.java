package dev.keepsake.data.internal;

import dev.keepsake.data.DataType;
import dev.keepsake.data.internal.syntax.AssetLiterals;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Data types by full and by short name. */
final class Types {
  private final Map<String, DataType> byShortName = new LinkedHashMap<>();

  /** Adding a type that is already there changes nothing. */
  void add(DataType type) {
    DataType other = byShortName.putIfAbsent(type.shortName(), type);
    if (other == null || other.equals(type)) {
      return;
    }
    throw Refusals.invalid(
        other.name().equals(type.name())
            ? "The data type " + type.name() + " is already declared, with other fields."
            : "The data types %s and %s have the same short name, %s. Rename one."
                .formatted(other.name(), type.name(), type.shortName()));
  }

  @Nullable DataType find(String name) {
    int dot = name.lastIndexOf('.');
    DataType type = byShortName.get(name.substring(dot + 1));
    return type != null && (dot < 0 || type.name().equals(name)) ? type : null;
  }

  List<DataType> all() {
    return List.copyOf(byShortName.values());
  }

  String unknown(String name) {
    return "unknown type %s; the types are %s"
        .formatted(
            AssetLiterals.excerpt(name),
            Refusals.choices(byShortName.values().stream().map(DataType::name)));
  }
}
