package dev.keepsake.data.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

/** What an editor or version control chose for a file, and a rewrite therefore keeps. */
record TextStyle(boolean byteOrderMark, String lineEnd) {
  private static final String MARK = "\ufeff";

  static TextStyle of(byte[] bytes) {
    int end = 0;
    while (end < bytes.length && bytes[end] != '\n' && bytes[end] != '\r') {
      end++;
    }
    String start = new String(bytes, 0, Math.min(end + 2, bytes.length), UTF_8);
    String lineEnd = start.endsWith("\r\n") ? "\r\n" : "\n";
    return new TextStyle(start.startsWith(MARK), lineEnd);
  }

  static String withoutMark(String text) {
    return text.startsWith(MARK) ? text.substring(1) : text;
  }

  /** Text that has carriage returns has chosen its own line ends. */
  byte[] encode(String text) {
    String lines = text.contains("\r") ? text : text.replace("\n", lineEnd);
    return ((byteOrderMark ? MARK : "") + lines).getBytes(UTF_8);
  }
}
