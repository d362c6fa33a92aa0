package dev.keepsake.data.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvGenerator;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import dev.keepsake.data.Field;
import dev.keepsake.data.FieldType;
import dev.keepsake.data.internal.syntax.AssetLiterals;
import dev.keepsake.data.internal.syntax.Document;
import dev.keepsake.data.internal.syntax.Node;
import dev.keepsake.data.internal.syntax.Printer;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Stream;

/** Writes a table's rows as CSV. A value with a problem goes out as written, to be mended there. */
final class CsvExport {
  static final String ID = "id";

  private CsvExport() {}

  static byte[] write(FieldType.StructOf type, List<Document.Row> rows) {
    List<Field> columns = columns(type);
    StringWriter out = new StringWriter();
    try (CsvGenerator csv = new CsvFactory().createGenerator(out)) {
      csv.enable(CsvGenerator.Feature.STRICT_CHECK_FOR_QUOTING);
      csv.setSchema(CsvSchema.emptySchema());
      line(csv, ID, columns.stream().map(Field::name));
      for (Document.Row row : rows.stream().filter(Document.Row::hasId).toList()) {
        line(csv, CellText.protect(row.id()), columns.stream().map(f -> cell(row.body(), f)));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    // Excel takes a file for UTF-8 only by its mark, which other tools would rather not meet.
    String text = out.toString();
    return (text.chars().allMatch(c -> c < 0x80) ? text : "\ufeff" + text).getBytes(UTF_8);
  }

  /** The column {@code id} is the row's, so a field of that name has none. */
  static List<Field> columns(FieldType.StructOf type) {
    return type.fields().stream().filter(f -> !f.name().equals(ID) && fitsCell(f.type())).toList();
  }

  static String cell(Node.Block row, Field field) {
    Node node = row.get(field.name());
    if (node instanceof Node.Text text) {
      return CellText.protect(text.text());
    }
    if (node instanceof Node.Word word) {
      return word.text();
    }
    if (node instanceof Node.Link link && AssetLiterals.isId(link.id())) {
      return CellText.protect(link.id());
    }
    return node == null ? "" : Printer.print(node);
  }

  private static boolean fitsCell(FieldType type) {
    return type instanceof FieldType.Scalar
        ? type != FieldType.Scalar.COLOR && type != FieldType.Scalar.VECTOR
        : type instanceof FieldType.EnumOf;
  }

  private static void line(CsvGenerator csv, String first, Stream<String> rest) throws IOException {
    csv.writeStartArray();
    csv.writeString(first);
    for (String cell : rest.toList()) {
      csv.writeString(cell);
    }
    csv.writeEndArray();
  }
}
