package dev.keepsake.data.internal;

import dev.keepsake.data.Field;
import dev.keepsake.data.FieldType;
import dev.keepsake.data.internal.syntax.AssetLiterals;
import dev.keepsake.data.internal.syntax.Position;
import dev.keepsake.data.internal.syntax.ProblemSink;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What each column of a sheet holds, by its index.
 *
 * @param unnamed the columns before {@code width} whose header is blank
 */
record CsvHeader(int id, Map<Integer, Field> fields, Set<Integer> unnamed, int width) {
  static CsvHeader read(Sheet sheet, FieldType.StructOf type, ProblemSink report) {
    List<Field> columns = CsvExport.columns(type);
    List<String> names =
        Stream.concat(Stream.of(CsvExport.ID), columns.stream().map(Field::name)).toList();
    List<String> cells = sheet.rows().get(sheet.header());
    int id = -1;
    Map<Integer, Field> fields = new LinkedHashMap<>();
    Set<Integer> unnamed = new HashSet<>();
    Set<String> seen = new HashSet<>();
    for (int i = 0; i < cells.size(); i++) {
      String cell = cells.get(i);
      String name = match(cell, names);
      Position at = new Position(sheet.header() + 1, i + 1);
      if (cell.isEmpty()) {
        unnamed.add(i);
      } else if (name == null) {
        report.problem(
            at,
            "row %d: unknown column %s; the columns are %s"
                .formatted(
                    at.line(), AssetLiterals.excerpt(cell), Refusals.choices(names.stream())));
      } else if (!seen.add(name)) {
        report.problem(at, "row " + at.line() + ": the column " + name + " is repeated");
      } else if (name.equals(CsvExport.ID)) {
        id = i;
      } else {
        fields.put(i, type.field(name).orElseThrow());
      }
    }
    if (id < 0) {
      report.problem(new Position(sheet.header() + 1, 1), "the header needs a column named id");
    }
    return new CsvHeader(id, fields, unnamed, cells.size());
  }

  /** Returns the name that the text spells, in any letter case unless names differ only in that. */
  static @Nullable String match(String text, List<String> names) {
    if (names.contains(text)) {
      return text;
    }
    List<String> alike = names.stream().filter(text::equalsIgnoreCase).toList();
    return alike.size() == 1 ? alike.get(0) : null;
  }

  boolean isUnnamed(int column) {
    return column >= width || unnamed.contains(column);
  }
}
