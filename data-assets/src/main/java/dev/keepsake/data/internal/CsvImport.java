package dev.keepsake.data.internal;

import dev.keepsake.data.DataException;
import dev.keepsake.data.Field;
import dev.keepsake.data.FieldType;
import dev.keepsake.data.TableRef;
import dev.keepsake.data.internal.syntax.AssetLiterals;
import dev.keepsake.data.internal.syntax.Document;
import dev.keepsake.data.internal.syntax.Node;
import dev.keepsake.data.internal.syntax.Position;
import dev.keepsake.data.internal.syntax.ProblemSink;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds a table's new rows from a CSV file and its old rows. */
final class CsvImport {
  /**
   * The ids that spreadsheets and their users give a row of sums. Such a row is known by its id,
   * since its numbers would not do: of rows with 1, 2 and 3, the last looks like a sum.
   */
  private static final Pattern TOTAL =
      Pattern.compile(
          "(?iu)(?:(?:grand|sub)[ -]?)?(?:totals?|totale|totaal|totalt|total général|sum|summe"
              + "|somme|suma|summa|soma|gesamt|gesamtergebnis|gesamtsumme|ergebnis|razem|celkem"
              + "|toplam|итого?|всего|合計|集計|合计|总计|汇总|합계) ?:?");

  /** The line that closes a block of Markdown. It comes along with a table pasted from a chat. */
  private static final Pattern FENCE = Pattern.compile("`{3,}+|~{3,}+");

  private final FieldType.StructOf type;
  private final Map<String, Document.Row> old = new LinkedHashMap<>();
  private final UnaryOperator<String> assetIds;
  private final ProblemSink report;
  private final List<TableRef.Preview.Cell> changes = new ArrayList<>();
  private final List<String> repeats = new ArrayList<>();

  /** By their places in the table. A CSV file cannot name these rows, so they stay. */
  private final Map<Integer, Document.Row> withoutId = new LinkedHashMap<>();

  /** {@code assetIds} gives the id for an id or a path, or throws with the cause. */
  CsvImport(
      FieldType.StructOf type,
      List<Document.Row> rows,
      UnaryOperator<String> assetIds,
      ProblemSink report) {
    this.type = type;
    this.assetIds = assetIds;
    this.report = report;
    for (int place = 0; place < rows.size(); place++) {
      Document.Row row = rows.get(place);
      if (!row.hasId()) {
        withoutId.put(place, row);
      } else if (old.putIfAbsent(row.id(), row) != null) {
        repeats.add(row.id());
      }
    }
  }

  /** Returns the rows, which mean nothing if a problem was reported. */
  List<Document.Row> read(byte[] csv) {
    Set<String> names =
        type.fields().stream()
            .map(field -> field.name().toLowerCase(Locale.ROOT))
            .collect(Collectors.toSet());
    Sheet sheet = Sheet.read(csv, names, report);
    CsvHeader header = sheet == null ? null : CsvHeader.read(sheet, type, report);
    if (sheet == null || header == null || header.id() < 0) {
      return List.of();
    }
    checkTitle(sheet, header);
    CellReader cells = new CellReader(numbers(sheet, header), assetIds);
    List<Document.Row> rows = new ArrayList<>();
    Map<String, Integer> seen = new HashMap<>();
    for (int row = sheet.header() + 1; row < sheet.rows().size(); row++) {
      if (sheet.rows().get(row).stream().allMatch(this::isFiller)) {
        continue;
      }
      String id = CellText.restore(sheet.cell(row, header.id()));
      Integer first = seen.putIfAbsent(id, row + 1);
      if (id.isEmpty()) {
        problem(row, header.id(), CsvExport.ID, "the row has no id");
      } else if (first != null) {
        String message = "repeated id " + AssetLiterals.excerpt(id) + ", first in row " + first;
        problem(row, header.id(), CsvExport.ID, message);
      } else if (!old.containsKey(id) && TOTAL.matcher(id).matches()) {
        String message =
            AssetLiterals.excerpt(id)
                + " looks like a spreadsheet's total; delete it, or add a real row of that id to"
                + " the table's file first";
        problem(row, header.id(), CsvExport.ID, message);
        continue;
      }
      checkStrayCells(sheet, header, row);
      rows.add(new Document.Row(Position.START, id, body(sheet, header, cells, row, id)));
    }
    withoutId.forEach((place, row) -> rows.add(Math.min(place, rows.size()), row));
    return rows;
  }

  TableRef.Preview summary(List<Document.Row> rows) {
    Set<String> ids = new LinkedHashSet<>();
    rows.stream().filter(Document.Row::hasId).forEach(row -> ids.add(row.id()));
    List<String> stayed = ids.stream().filter(old::containsKey).toList();
    Map<String, List<String>> changed = new LinkedHashMap<>();
    changes.forEach(
        cell -> changed.computeIfAbsent(cell.row(), unused -> new ArrayList<>()).add(cell.field()));
    TableRef.Imported byRow =
        new TableRef.Imported(
            ids.stream().filter(id -> !old.containsKey(id)).toList(),
            changed,
            Stream.concat(old.keySet().stream().filter(id -> !ids.contains(id)), repeats.stream())
                .toList(),
            !stayed.equals(old.keySet().stream().filter(ids::contains).toList()));
    return new TableRef.Preview(byRow, changes);
  }

  private boolean isFiller(String cell) {
    return cell.isEmpty() || (FENCE.matcher(cell).matches() && !old.containsKey(cell));
  }

  private Node.Block body(Sheet sheet, CsvHeader header, CellReader cells, int row, String id) {
    Document.Row before = old.get(id);
    Node.Block body = before == null ? Node.Block.EMPTY : before.body();
    for (Map.Entry<Integer, Field> column : header.fields().entrySet()) {
      Field field = column.getValue();
      String cell = sheet.cell(row, column.getKey());
      // A cell that is as it was exported keeps its value, even one that has a problem.
      String exported = CsvExport.cell(body, field);
      if (cell.equals(exported)) {
        continue;
      }
      try {
        Node node = cell.isEmpty() ? null : cells.read(cell, field);
        if (!same(node, body.get(field.name()), field)) {
          body = body.with(field.name(), node);
          if (before != null) {
            changes.add(
                new TableRef.Preview.Cell(id, field.name(), exported, CsvExport.cell(body, field)));
          }
        }
      } catch (DataException e) {
        String cause = String.valueOf(e.getMessage()).replace('\n', ' ');
        problem(row, column.getKey(), field.name(), cause);
      }
    }
    return body;
  }

  private static boolean same(@Nullable Node fresh, @Nullable Node present, Field field) {
    return (fresh == null || present == null)
        ? fresh == present
        : Objects.equals(Binder.clean(fresh, field), Binder.clean(present, field));
  }

  private static SheetNumbers numbers(Sheet sheet, CsvHeader header) {
    SheetNumbers numbers = new SheetNumbers(sheet.separator());
    header
        .fields()
        .forEach(
            (column, field) -> {
              if (CellReader.isNumber(field)) {
                for (int row = sheet.header() + 1; row < sheet.rows().size(); row++) {
                  numbers.observe(sheet.cell(row, column));
                }
              }
            });
    return numbers;
  }

  /**
   * Reports a row of the table that stands above the header, as after sorting a whole sheet. It
   * would otherwise pass for a title, and be removed from the table.
   */
  private void checkTitle(Sheet sheet, CsvHeader header) {
    for (int row = 0; row < sheet.header(); row++) {
      String id = sheet.cell(row, header.id());
      long filled = sheet.rows().get(row).stream().filter(cell -> !cell.isEmpty()).count();
      if (filled > 1 && old.containsKey(CellText.restore(id))) {
        String message = AssetLiterals.excerpt(id) + " stands above the header; move the header up";
        problem(row, header.id(), CsvExport.ID, message);
      }
    }
  }

  private void checkStrayCells(Sheet sheet, CsvHeader header, int row) {
    List<String> cells = sheet.rows().get(row);
    for (int column = 0; column < cells.size(); column++) {
      if (header.isUnnamed(column) && !cells.get(column).isEmpty()) {
        String message =
            AssetLiterals.excerpt(cells.get(column))
                + " is in a column with no header; quote a cell that holds the separator";
        problem(row, column, Integer.toString(column + 1), message);
      }
    }
  }

  private void problem(int row, int column, String name, String message) {
    report.problem(
        new Position(row + 1, column + 1),
        "row " + (row + 1) + ", column " + name + ": " + message);
  }
}
