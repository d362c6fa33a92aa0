package dev.keepsake.data.internal.syntax;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads values and blocks of fields. A misspelled value is reported and left out. */
final class ValueParser {
  private final AssetLexer lexer;
  private final ProblemSink report;

  /** A table repeats its few field names in every row. */
  private final Map<String, String> names = new HashMap<>();

  private int errors;

  ValueParser(AssetLexer lexer, ProblemSink report) {
    this.lexer = lexer;
    this.report = report;
  }

  /** Passes a problem on, unless the file has had too many. */
  void problem(Position at, String message) {
    if (errors < Limits.SYNTAX_ERRORS) {
      report.problem(at, message);
    } else if (errors == Limits.SYNTAX_ERRORS) {
      report.problem(at, "more than " + errors + " syntax errors; the rest are not listed");
    }
    errors++;
  }

  /** Reads {@code name=value} pairs into the list, which keeps them if a later one fails. */
  void entries(List<Node.Entry> into, char end, int depth) throws SyntaxError {
    while (!lexer.take(end)) {
      Position at = lexer.position();
      String name = lexer.peekAtom();
      if (!names.containsKey(name) && !AssetLiterals.isWord(name)) {
        throw lexer.unexpected("a name or " + end);
      }
      lexer.skip(name);
      if (!lexer.take('=')) {
        throw lexer.unexpected("= after " + AssetLiterals.excerpt(name));
      }
      name = names.computeIfAbsent(name, Function.identity());
      Node value = value(depth);
      if (value != null) {
        into.add(new Node.Entry(at, name, value));
      }
      if (lexer.sees(',')) {
        problem(lexer.position(), "separate fields with spaces, and write decimals with a point");
        lexer.skipToken();
      }
    }
  }

  /** Reads a value that stands inside {@code depth} lists and blocks. */
  @Nullable Node value(int depth) throws SyntaxError {
    Position at = lexer.position();
    if (lexer.sees('"')) {
      return new Node.Text(at, lexer.string("a string", this::problem));
    }
    if (depth >= Limits.NESTING && (lexer.sees('{') || lexer.sees('['))) {
      throw new SyntaxError(at, "lists and structs nest more than " + Limits.NESTING + " deep");
    }
    if (lexer.take('{')) {
      List<Node.Entry> entries = new ArrayList<>();
      entries(entries, '}', depth + 1);
      return new Node.Block(at, entries);
    }
    return lexer.take('[') ? items(at, depth + 1) : atom(at);
  }

  private Node items(Position at, int depth) throws SyntaxError {
    List<Node> items = new ArrayList<>();
    while (!lexer.take(']')) {
      Node item = value(depth);
      if (item != null) {
        items.add(item);
      }
      if (!lexer.take(',') && !lexer.sees(']')) {
        throw lexer.unexpected("a comma or ]");
      }
    }
    return new Node.Items(at, items);
  }

  private @Nullable Node atom(Position at) throws SyntaxError {
    String text = lexer.peekAtom();
    if (text.isEmpty()) {
      throw lexer.unexpected("a value");
    }
    lexer.skip(text);
    if ((text.equals("asset") || text.equals("node")) && lexer.take('(')) {
      String id = lexer.string("an id in quotes", this::problem);
      lexer.expect(')', "after the id");
      return text.equals("asset") ? new Node.Link(at, id) : new Node.SceneLink(at, id);
    }
    Node node = AssetLiterals.atom(at, text);
    if (node == null) {
      String expected = text.startsWith("#") ? "a color as #rrggbbaa" : "a value";
      problem(at, "expected " + expected + ", found " + AssetLiterals.excerpt(text));
    }
    return node;
  }
}
