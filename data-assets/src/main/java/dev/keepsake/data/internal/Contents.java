package dev.keepsake.data.internal;

import dev.keepsake.data.DataException;
import dev.keepsake.data.DataType;
import dev.keepsake.data.Problem;
import dev.keepsake.data.Value;
import dev.keepsake.data.internal.syntax.AssetLiterals;
import dev.keepsake.data.internal.syntax.Document;
import dev.keepsake.data.internal.syntax.Node;
import dev.keepsake.data.internal.syntax.ProblemSink;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a file sets itself, once its type is known.
 *
 * @param rows in the file's order. Of rows with one id, the first counts
 * @param links the references among its values
 */
public record Contents(
    DataType type,
    Value.Struct own,
    Map<String, Value.Struct> rows,
    List<String> rowIds,
    List<Node.Link> links,
    List<Problem> problems) {
  static Contents bind(String file, Document document, DataType type) {
    List<Problem> problems = new ArrayList<>();
    List<Node.Link> links = new ArrayList<>();
    ProblemSink report = Problems.into(problems, file, false);
    Binder binder = new Binder(report, links);
    Value.Struct own = binder.fields(document.body(), type.struct(), "");
    Map<String, Value.Struct> rows = new LinkedHashMap<>();
    for (Document.Row row : document.rows()) {
      if (!row.hasId()) {
        report.problem(row.at(), "this row has no id, so it is left out; write row \"ID\" {");
      } else if (rows.putIfAbsent(row.id(), binder.fields(row.body(), type.struct(), "")) != null) {
        report.problem(row.at(), "repeated row id " + AssetLiterals.excerpt(row.id()));
      }
    }
    return new Contents(type, own, rows, List.copyOf(rows.keySet()), links, problems);
  }

  /** Returns the fields that a row sets itself. */
  public Value.Struct ownRow(String table, String id) {
    Value.Struct row = rows.get(id);
    if (row == null) {
      throw noRow(table, id);
    }
    return row;
  }

  /** Returns every field of a row. */
  public Value.Struct row(String table, String id) {
    return Layers.overlayFields(type.struct(), type.struct().defaults(), ownRow(table, id));
  }

  static DataException noRow(String table, String id) {
    return Refusals.missing(
        "the data table %s has no row %s."
            .formatted(AssetLiterals.quote(table), AssetLiterals.quote(id)));
  }
}
