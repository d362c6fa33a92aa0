package dev.keepsake.data;

import dev.keepsake.data.internal.Refusals;
import dev.keepsake.data.internal.syntax.AssetLiterals;
import java.util.List;

/**
 * The schema of records and rows, whether a script, a Java record or a schema file declared it.
 *
 * @param name the full name, such as {@code mygame.EnemyStats}
 */
public record DataType(String name, FieldType.StructOf struct) {
  public DataType {
    if (!AssetLiterals.isWord(name) || name.endsWith(".")) {
      throw Refusals.invalid(
          AssetLiterals.excerpt(name)
              + " cannot name a data type. Use a name like mygame.EnemyStats.");
    }
  }

  /** Returns the type with these fields. */
  public static DataType of(String name, List<Field> fields) {
    return new DataType(name, new FieldType.StructOf(fields));
  }

  /** Returns the part after the last dot, which can stand for the full name. */
  public String shortName() {
    return name.substring(name.lastIndexOf('.') + 1);
  }
}
