package dev.keepsake.data.internal.syntax;

import java.util.HexFormat;

/** A cursor over a file's text that knows its line and column. */
final class AssetLexer {
  private static final String PUNCTUATION = "{}[](),=\"";

  private final String text;
  private int offset;
  private int line = 1;
  private int column = 1;

  AssetLexer(String text) {
    this.text = text;
    this.offset = text.startsWith("\ufeff") ? 1 : 0;
  }

  /** Returns the place just past the given text. */
  static Position endOf(String text) {
    AssetLexer lexer = new AssetLexer(text);
    while (lexer.offset < text.length()) {
      lexer.advance();
    }
    return lexer.position();
  }

  int offset() {
    return offset;
  }

  /** Returns where the next token starts. */
  Position position() {
    skipSpace();
    return new Position(line, column);
  }

  boolean atEnd() {
    skipSpace();
    return offset == text.length();
  }

  boolean sees(char c) {
    return !atEnd() && text.charAt(offset) == c;
  }

  boolean take(char c) {
    boolean found = sees(c);
    if (found) {
      advance();
    }
    return found;
  }

  void expect(char c, String purpose) throws SyntaxError {
    if (!take(c)) {
      throw unexpected(c + " " + purpose);
    }
  }

  /** Returns the characters up to the next space or punctuation, and stays before them. */
  String peekAtom() {
    skipSpace();
    int end = offset;
    while (end < text.length()
        && PUNCTUATION.indexOf(text.charAt(end)) < 0
        && !AssetLiterals.isSpace(text.charAt(end))) {
      end++;
    }
    return text.substring(offset, end);
  }

  /** Moves past what {@link #peekAtom} returned. */
  void skip(String atom) {
    offset += atom.length();
    column += atom.codePointCount(0, atom.length());
  }

  /** Moves past one token of any kind, however it is spelled. */
  void skipToken() {
    String atom = peekAtom();
    if (!atom.isEmpty()) {
      skip(atom);
    } else if (take('"')) {
      while (inLine() && text.charAt(offset) != '"') {
        if (advance() == '\\' && inLine()) {
          advance();
        }
      }
      if (inLine()) {
        advance();
      }
    } else if (!atEnd()) {
      advance();
    }
  }

  /** Reads a quoted string. A bad escape is reported, and reading goes on. */
  String string(String expected, ProblemSink report) throws SyntaxError {
    Position start = position();
    if (!take('"')) {
      throw unexpected(expected);
    }
    StringBuilder out = new StringBuilder();
    while (inLine()) {
      char c = advance();
      if (c == '"') {
        return out.toString();
      } else if (c != '\\') {
        out.append(c);
      } else if (inLine()) {
        escape(out, report);
      }
    }
    throw new SyntaxError(start, "this string has no closing quote; write a line break as \\n");
  }

  SyntaxError unexpected(String expected) {
    String atom = peekAtom();
    String found;
    if (atEnd()) {
      found = "the end of the file";
    } else if (atom.isEmpty()) {
      found = sees('"') ? "a string" : String.valueOf(text.charAt(offset));
    } else if (atom.startsWith("//") || atom.startsWith("--") || atom.equals("#")) {
      found = "a comment, which these files cannot hold";
    } else {
      found = AssetLiterals.excerpt(atom);
    }
    return new SyntaxError(position(), "expected " + expected + ", found " + found);
  }

  private void escape(StringBuilder out, ProblemSink report) {
    Position at = new Position(line, column - 1);
    char c = advance();
    int simple = "\"\\nt".indexOf(c);
    if (simple >= 0) {
      out.append("\"\\\n\t".charAt(simple));
    } else if (c == 'u' && seesFourHexDigits()) {
      out.append((char) HexFormat.fromHexDigits(text, offset, offset + 4));
      offset += 4;
      column += 4;
    } else {
      report.problem(at, "unknown escape; a string can hold \\\" \\\\ \\n \\t and \\uXXXX");
    }
  }

  private boolean seesFourHexDigits() {
    return offset + 4 <= text.length()
        && text.substring(offset, offset + 4).chars().allMatch(HexFormat::isHexDigit);
  }

  private boolean inLine() {
    return offset < text.length() && text.charAt(offset) != '\n' && text.charAt(offset) != '\r';
  }

  private void skipSpace() {
    while (offset < text.length() && AssetLiterals.isSpace(text.charAt(offset))) {
      advance();
    }
  }

  private char advance() {
    char c = text.charAt(offset++);
    if (c == '\n' || (c == '\r' && !text.startsWith("\n", offset))) {
      line++;
      column = 1;
    } else if (!Character.isLowSurrogate(c)) {
      column++;
    }
    return c;
  }
}
