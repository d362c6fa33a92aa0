package dev.keepsake.data.internal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import dev.keepsake.data.internal.syntax.Position;
import dev.keepsake.data.internal.syntax.ProblemSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The trimmed cells of a CSV file.
 *
 * @param header the index of the row that names the columns, or -1
 * @param fault why the rows end before the file does, if they do
 */
record Sheet(char separator, List<List<String>> rows, int header, @Nullable String fault) {
  /** How many rows, a title among them, are searched for the header. */
  private static final int HEADER_SEARCH = 100;

  private static final CsvFactory CSV = new CsvFactory().enable(CsvParser.Feature.TRIM_SPACES);

  /** Reads with the separator under which a row holds {@code id} and the most of these names. */
  static @Nullable Sheet read(byte[] csv, Set<String> lowerCaseNames, ProblemSink report) {
    Sheet best = split(csv, ',', HEADER_SEARCH);
    long bestScore = 0;
    for (char separator : new char[] {',', ';', '\t', '|'}) {
      List<List<String>> start = split(csv, separator, HEADER_SEARCH).rows;
      for (int i = 0; i < start.size(); i++) {
        long score = score(start.get(i), lowerCaseNames);
        if (score > bestScore) {
          bestScore = score;
          best = new Sheet(separator, start, i, null);
        }
      }
    }
    Sheet whole = bestScore == 0 ? best : split(csv, best.separator, Integer.MAX_VALUE);
    if (whole.fault != null) {
      report.problem(new Position(whole.rows.size() + 1, 1), whole.fault);
    } else if (bestScore == 0) {
      report.problem(Position.START, "found no header: a row near the top needs a column named id");
    }
    return bestScore == 0 ? null : new Sheet(best.separator, whole.rows, best.header, whole.fault);
  }

  /** Spreadsheets leave out the blank cells at the end of a row. */
  String cell(int row, int column) {
    List<String> cells = rows.get(row);
    return column < cells.size() ? cells.get(column) : "";
  }

  private static long score(List<String> row, Set<String> names) {
    Set<String> cells =
        row.stream().map(cell -> cell.toLowerCase(Locale.ROOT)).collect(Collectors.toSet());
    return cells.contains(CsvExport.ID) ? 1 + cells.stream().filter(names::contains).count() : 0;
  }

  private static Sheet split(byte[] csv, char separator, int mostRows) {
    List<List<String>> rows = new ArrayList<>();
    String fault = null;
    try (CsvParser parser = CSV.createParser(csv)) {
      parser.setSchema(CsvSchema.emptySchema().withColumnSeparator(separator));
      List<String> cells = new ArrayList<>();
      for (JsonToken token = parser.nextToken();
          token != null && rows.size() < mostRows;
          token = parser.nextToken()) {
        if (token == JsonToken.VALUE_STRING) {
          cells.add(CellText.trim(parser.getText()));
        } else if (token == JsonToken.END_ARRAY) {
          rows.add(List.copyOf(cells));
          cells.clear();
        }
      }
    } catch (JsonProcessingException e) {
      fault = "a quoted cell in this row is not closed, or has text after its closing quote";
    } catch (IOException e) {
      fault =
          "the file is not UTF-8 text; save it as CSV UTF-8, or name its encoding, as in"
              + " keepsake data import --encoding windows-1252";
    }
    return new Sheet(separator, rows, -1, fault);
  }
}
