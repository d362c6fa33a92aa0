package dev.keepsake.data.internal;

import dev.keepsake.data.AssetSource;
import dev.keepsake.data.Field;
import dev.keepsake.data.FieldType;
import dev.keepsake.data.Problem;
import dev.keepsake.data.internal.syntax.Document;
import dev.keepsake.data.internal.syntax.Node;
import dev.keepsake.data.internal.syntax.Position;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Tells which row and field of a file that parses a problem lies in. */
final class Findings {
  private static final Comparator<Position> ORDER =
      Comparator.comparingInt(Position::line).thenComparingInt(Position::column);

  private final Document document;
  private final FieldType.StructOf type;
  private final NavigableMap<Position, Document.Row> rows = new TreeMap<>(ORDER);

  /** The rows that the table has. One with no id, or a repeated one, is only in the file. */
  private final Map<String, Document.Row> seen = new HashMap<>();

  Findings(Document document, FieldType.StructOf type) {
    this.document = document;
    this.type = type;
    for (Document.Row row : document.rows()) {
      rows.put(row.at(), row);
      if (row.hasId()) {
        seen.putIfAbsent(row.id(), row);
      }
    }
  }

  static AssetSource.Finding inNoField(Problem problem) {
    return new AssetSource.Finding(problem, "", "", false);
  }

  AssetSource.Finding locate(Problem problem) {
    Position at = new Position(problem.line(), problem.column());
    Map.Entry<Position, Document.Row> above = rows.floorEntry(at);
    Document.Row row = above == null ? null : above.getValue();
    if (row != null && !row.equals(seen.get(row.id()))) {
      return inNoField(problem);
    }
    String id = row == null ? "" : row.id();
    List<String> path = new ArrayList<>();
    FieldType around = type;
    Node node = row == null ? document.body() : row.body();
    while (around instanceof FieldType.StructOf struct && node instanceof Node.Block block) {
      Node.Entry entry = entryAround(block, at);
      if (entry == null) {
        break;
      }
      path.add(entry.name());
      around = struct.field(entry.name()).map(Field::type).orElse(null);
      node = entry.value();
    }
    return new AssetSource.Finding(problem, id, String.join(".", path), around == null);
  }

  private static Node.@Nullable Entry entryAround(Node.Block block, Position at) {
    return block.entries().stream()
        .filter(entry -> ORDER.compare(entry.at(), at) <= 0)
        .reduce((earlier, later) -> later)
        .orElse(null);
  }
}
