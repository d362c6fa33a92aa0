package dev.keepsake.format.internal.view;

import dev.keepsake.format.SavedValue;
import dev.keepsake.format.spi.proto.Manifest;
import java.util.Arrays;
import java.util.Map;

/**
 * A decoded body.
 *
 * @param tables by number. The first has the manifest's variables as its fields, unset ones too,
 *     and then the tables of the definitions that the game holds
 * @param held those definitions, by the names that the first table has for them
 */
public record Graph(Manifest manifest, TableNode[] tables, Map<String, ObjectNode> held) {
  public TableNode root() {
    return tables[0];
  }

  /** A new table of the variables' values by name, nil for those that are unset. */
  public TableNode variables() {
    int count = manifest.getVariablesCount();
    TableNode variables = new TableNode();
    variables.setFields(Arrays.copyOf(root().keys, count), Arrays.copyOf(root().values, count));
    return variables;
  }

  /** Checks that a caller's table belongs to this save. */
  public TableNode node(SavedValue.Table table) {
    if (table.number() >= tables.length || tables[table.number()] != table) {
      throw new IllegalArgumentException("The table is from another SaveView.");
    }
    return tables[table.number()];
  }
}
