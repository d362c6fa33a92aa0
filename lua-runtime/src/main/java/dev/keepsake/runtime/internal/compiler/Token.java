package dev.keepsake.runtime.internal.compiler;

import org.luaj.vm2.LuaValue;

/**
 * One token.
 *
 * @param kind the text of a keyword or symbol, or one of the constants here
 * @param value what a name, number or string stands for
 * @param line where it ends
 * @param start where its text starts in the source
 */
record Token(String kind, LuaValue value, int line, int start, int end) {
  static final String NAME = "<name>";
  static final String NUMBER = "<number>";
  static final String STRING = "<string>";
  static final String END = "<eof>";
}
