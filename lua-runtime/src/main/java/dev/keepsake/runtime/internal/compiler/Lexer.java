package dev.keepsake.runtime.internal.compiler;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.luaj.vm2.LuaValue.NIL;

import java.util.List;
import java.util.Set;
import org.luaj.vm2.LuaError;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.NumberText;

/** Cuts source text into tokens. */
final class Lexer {
  private static final Set<String> KEYWORDS =
      Set.of(
          "and break do else elseif end false for function goto if in local nil not or repeat return then true until while"
              .split(" "));
  private static final List<String> LONG_SYMBOLS =
      List.of("...", "..", "==", "~=", "<=", ">=", "::");
  private static final String ESCAPES = "abfnrtv\\\"'";
  private static final String ESCAPED = "\007\b\f\n\r\t\013\\\"'";

  /** The bytes, one to a character. */
  private final String source;

  private final String chunk;
  private int at;
  private int line = 1;

  Lexer(String source, String chunk) {
    this.source = source;
    this.chunk = chunk;
  }

  Token next() {
    skipBlanks();
    int start = at;
    int c = peek(0);
    if (c < 0) {
      return token(Token.END, NIL, start);
    } else if (isDigit(c) || (c == '.' && isDigit(peek(1)))) {
      return token(Token.NUMBER, number(), start);
    } else if (isWordPart(c)) {
      while (isWordPart(peek(0))) {
        at++;
      }
      String word = source.substring(start, at);
      return KEYWORDS.contains(word)
          ? token(word, NIL, start)
          : token(Token.NAME, bytes(word), start);
    } else if (c == '"' || c == '\'') {
      return token(Token.STRING, quoted(), start);
    } else if (atLongBracket()) {
      return token(Token.STRING, bytes(bracketed("string")), start);
    } else if (c == '[' && peek(1) == '=') {
      throw error("invalid long string delimiter", start, start + 1 + equalSigns());
    }
    String symbol = source.substring(at, at + 1);
    for (String candidate : LONG_SYMBOLS) {
      if (source.startsWith(candidate, at)) {
        symbol = candidate;
        break;
      }
    }
    at += symbol.length();
    return token(symbol, NIL, start);
  }

  private Token token(String kind, LuaValue value, int start) {
    return new Token(kind, value, line, start, at);
  }

  private int peek(int ahead) {
    return at + ahead < source.length() ? source.charAt(at + ahead) : -1;
  }

  private void skipBlanks() {
    while (true) {
      skipSpace();
      if (!source.startsWith("--", at)) {
        return;
      }
      at += 2;
      if (atLongBracket()) {
        bracketed("comment");
      } else {
        while (peek(0) >= 0 && !isNewline(peek(0))) {
          at++;
        }
      }
    }
  }

  private void skipSpace() {
    while (NumberText.isSpace(peek(0))) {
      if (!skipNewline()) {
        at++;
      }
    }
  }

  private boolean skipNewline() {
    if (!isNewline(peek(0))) {
      return false;
    }
    at += isNewline(peek(1)) && peek(1) != peek(0) ? 2 : 1;
    line++;
    return true;
  }

  private LuaValue number() {
    int start = at;
    boolean hexadecimal = source.regionMatches(true, at, "0x", 0, 2);
    at += hexadecimal ? 2 : 1;
    while (true) {
      if ((peek(0) | ' ') == (hexadecimal ? 'p' : 'e')) {
        at += peek(1) == '+' || peek(1) == '-' ? 2 : 1;
      }
      if (Character.digit(peek(0), 16) < 0 && peek(0) != '.') {
        break;
      }
      at++;
    }
    LuaValue number = NumberText.parse(source.substring(start, at));
    if (number.isnil()) {
      throw error("malformed number", start, at);
    }
    return number;
  }

  private LuaValue quoted() {
    int start = at++;
    StringBuilder text = new StringBuilder();
    while (peek(0) != source.charAt(start)) {
      if (peek(0) < 0 || isNewline(peek(0))) {
        throw error("unfinished string", peek(0) < 0 ? at : start, at);
      } else if (peek(0) == '\\') {
        escape(text);
      } else {
        text.append(source.charAt(at++));
      }
    }
    at++;
    return bytes(text.toString());
  }

  private void escape(StringBuilder text) {
    int start = at++;
    int c = peek(0);
    if (skipNewline()) {
      text.append('\n');
    } else if (c == 'z') {
      at++;
      skipSpace();
    } else if (c == 'x') {
      for (at++; at < start + 4; at++) {
        if (Character.digit(peek(0), 16) < 0) {
          throw error("hexadecimal digit expected", start, at + 1);
        }
      }
      text.append((char) Integer.parseInt(source, start + 2, at, 16));
    } else if (isDigit(c)) {
      while (at < start + 4 && isDigit(peek(0))) {
        at++;
      }
      int code = Integer.parseInt(source, start + 1, at, 10);
      if (code > 255) {
        throw error("decimal escape too large", start, at);
      }
      text.append((char) code);
    } else if (ESCAPES.indexOf(c) >= 0) {
      text.append(ESCAPED.charAt(ESCAPES.indexOf(source.charAt(at++))));
    } else if (c >= 0) {
      throw error("invalid escape sequence", start, at + 1);
    }
  }

  private int equalSigns() {
    int count = 0;
    while (peek(count + 1) == '=') {
      count++;
    }
    return count;
  }

  private boolean atLongBracket() {
    return peek(0) == '[' && peek(equalSigns() + 1) == '[';
  }

  private String bracketed(String what) {
    String closing = "]" + "=".repeat(equalSigns()) + "]";
    at += closing.length();
    skipNewline();
    StringBuilder text = new StringBuilder();
    while (!source.startsWith(closing, at)) {
      if (peek(0) < 0) {
        throw error("unfinished long " + what, at, at);
      }
      text.append(skipNewline() ? '\n' : source.charAt(at++));
    }
    at += closing.length();
    return text.toString();
  }

  /** An error at the current line, near the source text between two offsets. */
  LuaError error(String message, int start, int end) {
    String near;
    if (start >= source.length()) {
      near = Token.END;
    } else if (source.charAt(start) < ' ' || source.charAt(start) > '~') {
      near = "char(" + (int) source.charAt(start) + ")";
    } else {
      near = "'" + bytes(source.substring(start, Math.min(end, source.length()))).tojstring() + "'";
    }
    return error(message + " near " + near, line);
  }

  LuaError error(String message, int atLine) {
    return new LuaError(chunk + ":" + atLine + ": " + message, 0);
  }

  private static LuaString bytes(String text) {
    return LuaString.valueUsing(text.getBytes(ISO_8859_1));
  }

  private static boolean isNewline(int c) {
    return c == '\n' || c == '\r';
  }

  private static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isWordPart(int c) {
    return c == '_' || (c >= 0 && c < 128 && Character.isLetterOrDigit(c));
  }
}
