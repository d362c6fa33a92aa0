package dev.keepsake.runtime.internal.compiler;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaError;
import org.luaj.vm2.LuaString;

/** The parser's place in the source, and the errors that it raises there. */
final class Tokens {
  private static final int MAX_NESTING = 200;

  private final Lexer lexer;
  private Token current;
  private @Nullable Token following;
  private int lastLine = 1;
  private int nesting;

  Tokens(Lexer lexer) {
    this.lexer = lexer;
    current = lexer.next();
  }

  String kind() {
    return current.kind();
  }

  boolean at(String kind) {
    return current.kind().equals(kind);
  }

  /** The line of the token that comes next. */
  int line() {
    return current.line();
  }

  /** The line of the token that was taken last. */
  int lastLine() {
    return lastLine;
  }

  /** The kind of the token after the next. */
  String peek() {
    if (following == null) {
      following = lexer.next();
    }
    return following.kind();
  }

  Token take() {
    Token taken = current;
    lastLine = taken.line();
    current = following == null ? lexer.next() : following;
    following = null;
    return taken;
  }

  boolean accept(String kind) {
    boolean found = at(kind);
    if (found) {
      take();
    }
    return found;
  }

  Token expect(String kind) {
    if (!at(kind)) {
      throw error((kind.startsWith("<") ? kind : "'" + kind + "'") + " expected");
    }
    return take();
  }

  LuaString name() {
    return expect(Token.NAME).value().strvalue();
  }

  /** Takes the token that closes what {@code opener} began at {@code line}. */
  void close(String closer, String opener, int line) {
    if (!at(closer) && line != line()) {
      throw error("'" + closer + "' expected (to close '" + opener + "' at line " + line + ")");
    }
    expect(closer);
  }

  /** Parses something that can nest. The limit on that keeps the compiler's recursion shallow. */
  <T> T nested(Supplier<T> parser) {
    if (++nesting > MAX_NESTING) {
      throw error("too many nested levels (limit is " + MAX_NESTING + ")");
    }
    T parsed = parser.get();
    nesting--;
    return parsed;
  }

  LuaError error(String message) {
    return lexer.error(message, current.start(), current.end());
  }

  /** An error that no one token is to blame for. */
  LuaError errorAt(int line, String message) {
    return lexer.error(message, line);
  }
}
