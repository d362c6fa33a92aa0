package dev.keepsake.format.internal.merge;

import static dev.keepsake.format.SavedValue.Nil.NIL;

import dev.keepsake.format.SavedValue;
import dev.keepsake.format.internal.view.ObjectNode;
import dev.keepsake.format.internal.view.TableNode;
import dev.keepsake.format.spi.proto.JavaType;
import java.util.List;

/** What a table stands for, which decides how it merges. */
final class TableKinds {
  private TableKinds() {}

  /** Whether it is a closure, a coroutine or a part of one. */
  private static boolean isCode(TableNode table) {
    return table.metatable() instanceof ObjectNode mark && mark.isCode();
  }

  static boolean isJava(TableNode table) {
    return table.javaType().isPresent();
  }

  static boolean isJavaSet(TableNode table) {
    return isBuiltIn(table, "Set");
  }

  static boolean isJavaMap(TableNode table) {
    return isBuiltIn(table, "Map");
  }

  static boolean isJavaArray(TableNode table) {
    return table.javaType().filter(type -> type.getName().equals("[]")).isPresent();
  }

  private static boolean isBuiltIn(TableNode table, String word) {
    String name = table.javaType().map(JavaType::getName).orElse("");
    return name.startsWith("java.") && name.contains(word);
  }

  /** Whether its sequence is a row of items, as opposed to values with numbers for keys. */
  static boolean isList(TableNode table) {
    return !isJavaMap(table)
        && !table.items().contains(NIL)
        && table.keys().stream().noneMatch(SavedValue.Num.class::isInstance);
  }

  static boolean isNumberOrBoolean(Object value) {
    return value instanceof SavedValue.Num || value instanceof SavedValue.Bool;
  }

  /**
   * Whether two tables can be merged entry by entry: both are plain, or of one Java class. Closures
   * and coroutines never can.
   */
  static boolean canMix(TableNode a, TableNode b) {
    JavaType first = a.javaType().orElse(null);
    JavaType second = b.javaType().orElse(null);
    if (first == null || second == null) {
      return first == null && second == null && !isCode(a) && !isCode(b);
    }
    return first.equals(second)
        || (first.getName().equals(second.getName()) && (isUntyped(a) || isUntyped(b)));
  }

  /** Whether it is an empty Java collection, whose save names no class for its items. */
  static boolean isUntyped(TableNode table) {
    return table
            .javaType()
            .filter(type -> type.getKeys().isEmpty() && type.getItems().isEmpty())
            .isPresent()
        && table.length() == 0
        && (!isJavaMap(table) || table.keys().isEmpty());
  }

  static List<SavedValue> tableKeys(TableNode table) {
    return table.keys().stream().filter(TableNode.class::isInstance).toList();
  }
}
