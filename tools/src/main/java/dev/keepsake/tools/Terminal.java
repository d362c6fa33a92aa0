package dev.keepsake.tools;

import java.util.stream.Collectors;

/** Makes text that came from a save, a slot's name or a file safe to print. */
public final class Terminal {
  private Terminal() {}

  /** Returns the text as one line, with Lua's escapes for whatever could control a terminal. */
  public static String line(String text) {
    StringBuilder safe = new StringBuilder();
    for (int c : text.codePoints().toArray()) {
      if (!controls(c)) {
        safe.appendCodePoint(c);
      } else if (c == '\n') {
        safe.append("\\n");
      } else {
        safe.append(String.format(c < 0x80 ? "\\x%02X" : "\\u{%X}", c));
      }
    }
    return safe.toString();
  }

  /** As {@link #line}, for a message whose line breaks and tabs are its own. */
  public static String lines(String text) {
    return text.replace("\t", "    ").lines().map(Terminal::line).collect(Collectors.joining("\n"));
  }

  /** Control codes, line separators, and the marks that reorder the text around them. */
  public static boolean controls(int c) {
    return Character.isISOControl(c)
        || (c >= 0x2028 && c <= 0x202E)
        || (c >= 0x2066 && c <= 0x2069);
  }
}
