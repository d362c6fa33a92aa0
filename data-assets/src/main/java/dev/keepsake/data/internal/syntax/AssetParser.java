package dev.keepsake.data.internal.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads a record or a table. After a syntax error it returns what it could read, so that the other
 * problems of the file are found in the same run.
 */
public final class AssetParser {
  static final int VERSION = 1;

  private final AssetLexer lexer;
  private final ValueParser values;
  private final ProblemSink report;

  private AssetParser(String text, ProblemSink report) {
    this.lexer = new AssetLexer(text);
    this.values = new ValueParser(lexer, report);
    this.report = values::problem;
  }

  /** Returns the text of a file, or reports the first byte that is not UTF-8 and returns null. */
  public static @Nullable String decode(byte[] bytes, ProblemSink report) {
    ByteBuffer input = ByteBuffer.wrap(bytes);
    try {
      return UTF_8.newDecoder().decode(input).toString();
    } catch (CharacterCodingException e) {
      Position at = AssetLexer.endOf(new String(bytes, 0, input.position(), UTF_8));
      report.problem(at, "this is not UTF-8 text; save the file as UTF-8");
      return null;
    }
  }

  /** Returns null if not even the head of the file can be read. */
  public static @Nullable Document parse(byte[] bytes, boolean table, ProblemSink report) {
    String text = decode(bytes, report);
    try {
      return text == null ? null : new AssetParser(text, report).document(table);
    } catch (SyntaxError e) {
      e.reportTo(report);
      return null;
    }
  }

  /** Reads a text that holds exactly one value. */
  public static @Nullable Node parseValue(String text, ProblemSink report) {
    AssetParser parser = new AssetParser(text, report);
    try {
      Node value = parser.values.value(1);
      parser.end();
      return value;
    } catch (SyntaxError e) {
      e.reportTo(report);
      return null;
    }
  }

  /** Reads a file up to its opening brace, and returns the attributes other than the version. */
  static Node.Block head(AssetLexer lexer, ValueParser values, String keyword) throws SyntaxError {
    Position at = lexer.position();
    if (!lexer.peekAtom().equals(keyword)) {
      throw lexer.unexpected("the word " + keyword);
    }
    lexer.skip(keyword);
    List<Node.Entry> attributes = new ArrayList<>();
    values.entries(attributes, '{', 1);
    Set<String> seen = new HashSet<>();
    for (Node.Entry attribute : attributes) {
      if (!seen.add(attribute.name())) {
        throw new SyntaxError(
            attribute.at(), AssetLiterals.excerpt(attribute.name()) + " is set twice");
      }
    }
    Node.Block head = new Node.Block(at, attributes);
    Node version = head.get("version");
    if (version != null) {
      if (!(version instanceof Node.Numeral n && n.isInteger() && !n.text().startsWith("-"))) {
        throw new SyntaxError(version.at(), "expected a version such as " + VERSION);
      }
      if (Double.parseDouble(n.text()) > VERSION) {
        throw new SyntaxError(
            version.at(),
            "version " + n.text() + " is newer than version " + VERSION + ", which Keepsake reads");
      }
    }
    return head.with("version", null);
  }

  private Document document(boolean table) throws SyntaxError {
    Node.Block head = head(lexer, values, table ? "table" : "data");
    Node.Link base = null;
    for (Node.Entry attribute : head.entries()) {
      if (!table && attribute.name().equals("base")) {
        Node.Link link = Node.Link.of(attribute.value());
        if (link != null) {
          base = AssetLiterals.isNoAsset(link.id()) ? null : link;
        } else {
          report.problem(attribute.value().at(), "expected the base as asset(\"ID\")");
        }
      } else if (!attribute.name().equals("type")) {
        String known = table ? "version or type" : "version, type or base";
        report.problem(
            attribute.at(),
            "expected " + known + ", found " + AssetLiterals.excerpt(attribute.name()));
      }
    }
    Node typeNode = head.get("type");
    if (!(typeNode instanceof Node.Text type)) {
      Position at = typeNode == null ? head.at() : typeNode.at();
      throw new SyntaxError(at, "expected the name of a data type as type=\"NAME\"");
    }
    List<Node.Entry> fields = new ArrayList<>();
    List<Document.Row> rows = new ArrayList<>();
    try {
      if (table) {
        rows(rows);
      } else {
        values.entries(fields, '}', 1);
      }
      end();
    } catch (SyntaxError e) {
      e.reportTo(report);
    }
    return new Document(table, type, base, new Node.Block(head.at(), fields), rows);
  }

  private void rows(List<Document.Row> into) {
    while (!lexer.take('}')) {
      try {
        into.add(row());
      } catch (SyntaxError e) {
        e.reportTo(report);
        if (!findNextRow()) {
          return;
        }
      }
    }
  }

  private Document.Row row() throws SyntaxError {
    if (!lexer.peekAtom().equals("row")) {
      throw lexer.unexpected("the word row or }");
    }
    lexer.skip("row");
    Position at = lexer.position();
    String id = lexer.sees('{') ? "" : lexer.string("the row's id in quotes", report);
    lexer.expect('{', "after the row's id");
    List<Node.Entry> fields = new ArrayList<>();
    values.entries(fields, '}', 1);
    return new Document.Row(at, id, new Node.Block(at, List.copyOf(fields)));
  }

  private boolean findNextRow() {
    while (!lexer.atEnd() && !lexer.peekAtom().equals("row")) {
      lexer.skipToken();
    }
    return !lexer.atEnd();
  }

  private void end() throws SyntaxError {
    if (!lexer.atEnd()) {
      throw lexer.unexpected("nothing more");
    }
  }
}
