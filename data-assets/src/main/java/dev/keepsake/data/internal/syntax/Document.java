package dev.keepsake.data.internal.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One {@code .aedata} or {@code .aetable} file.
 *
 * @param body the fields of a record; empty for a table
 * @param rows the rows of a table; empty for a record
 */
public record Document(
    boolean table, Node.Text type, Node.@Nullable Link base, Node.Block body, List<Row> rows) {
  /** {@code row "id" { ... }}, at the place of the id. */
  public record Row(Position at, String id, Node.Block body) {
    /** A row with no id stays in its file, but is no part of the table. */
    public boolean hasId() {
      return !id.isEmpty();
    }
  }

  public Document withBody(Node.Block newBody) {
    return new Document(table, type, base, newBody, rows);
  }

  public Document withRows(List<Row> newRows) {
    return new Document(table, type, base, body, newRows);
  }
}
