package dev.keepsake.tools.common;

import dev.keepsake.format.text.Literals;
import java.util.Arrays;
import java.util.stream.Collectors;

/** Makes text that came from a save, a slot's name or a file safe to print. */
public final class Terminal {
  private Terminal() {}

  /** Returns the text as one line, with Lua's escapes for whatever could control a terminal. */
  public static String line(String text) {
    return Literals.printable(text);
  }

  /** As {@link #line}, for a message whose line breaks and tabs are its own. */
  public static String lines(String text) {
    return Arrays.stream(text.replace("\t", "    ").split("\r?\n"))
        .map(Terminal::line)
        .collect(Collectors.joining("\n"));
  }
}
