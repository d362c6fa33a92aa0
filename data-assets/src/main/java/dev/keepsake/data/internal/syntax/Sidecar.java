package dev.keepsake.data.internal.syntax;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A {@code .meta} file. Only its id means anything here: other tools own the rest, so that is
 * skipped when read and copied untouched when an id is added.
 *
 * @param bodyOffset where the text after the opening brace starts
 */
public record Sidecar(String text, int bodyOffset, Node.@Nullable Text id) {
  private static final String EMPTY = "meta version=" + AssetParser.VERSION + " {\n}\n";

  /** What a file without a sidecar starts from. */
  public static final Sidecar NONE = new Sidecar(EMPTY, EMPTY.indexOf('{') + 1, null);

  /** Returns null, after reporting why, if the file cannot be read. */
  public static @Nullable Sidecar parse(byte[] bytes, ProblemSink report) {
    String text = AssetParser.decode(bytes, report);
    if (text == null) {
      return null;
    }
    AssetLexer lexer = new AssetLexer(text);
    ValueParser values = new ValueParser(lexer, report);
    try {
      AssetParser.head(lexer, values, "meta");
      int bodyOffset = lexer.offset();
      return new Sidecar(text, bodyOffset, findId(lexer, values::problem));
    } catch (SyntaxError e) {
      e.reportTo(report);
      return null;
    }
  }

  /** Returns the text of this sidecar, which has no id, with the given one as its first field. */
  public String withId(String newId) {
    String field = (text.contains("\r\n") ? "\r\n" : "\n") + "  id=" + AssetLiterals.quote(newId);
    return text.substring(0, bodyOffset) + field + text.substring(bodyOffset);
  }

  private static Node.@Nullable Text findId(AssetLexer lexer, ProblemSink report)
      throws SyntaxError {
    Node.Text id = null;
    for (int depth = 1; depth > 0; ) {
      if (lexer.atEnd()) {
        throw lexer.unexpected("}");
      }
      depth += lexer.sees('{') ? 1 : lexer.sees('}') ? -1 : 0;
      boolean named = depth == 1 && lexer.peekAtom().equals("id");
      lexer.skipToken();
      if (named && lexer.take('=')) {
        Position at = lexer.position();
        String text = lexer.string("an id in quotes", report);
        if (id != null) {
          throw new SyntaxError(at, "the id is set twice");
        }
        if (!AssetLiterals.isId(text)) {
          throw new SyntaxError(
              at, "expected an id of 32 hex digits, found " + AssetLiterals.excerpt(text));
        }
        if (AssetLiterals.isNoAsset(text)) {
          throw new SyntaxError(at, "an id of zeros stands for no asset; give the file another");
        }
        id = new Node.Text(at, text.toLowerCase(Locale.ROOT));
      }
    }
    if (!lexer.atEnd()) {
      throw lexer.unexpected("nothing more");
    }
    return id;
  }
}
