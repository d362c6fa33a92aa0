package org.luaj.vm2;

import org.jspecify.annotations.NullMarked;

/**
 * How messages name chunks, lines and objects.
 *
 * <p>Not part of LuaJ's API, nor of Keepsake's.
 */
@NullMarked
public final class Places {
  private static final int MAX_QUOTED = 45;

  private Places() {}

  /** Returns "file:line" where a Lua function was defined, or "" for any other value. */
  public static String madeAt(LuaValue function) {
    return function instanceof LuaClosure closure ? of(closure.p, closure.p.linedefined) : "";
  }

  static String of(Prototype function, int line) {
    return chunk(function) + ":" + (line < 0 ? "?" : String.valueOf(line));
  }

  public static String chunk(Prototype function) {
    return function.source == null ? "?" : chunk(function.source.tojstring());
  }

  /** Shortens a chunk name: {@code @file} and {@code =name} lose the mark, and code is quoted. */
  public static String chunk(String name) {
    if (name.startsWith("@") || name.startsWith("=")) {
      return name.substring(1);
    }
    int newline = name.indexOf('\n');
    if (newline < 0 && name.length() < MAX_QUOTED) {
      return "[string \"" + name + "\"]";
    }
    return "[string \""
        + name.substring(0, Math.min(newline < 0 ? name.length() : newline, MAX_QUOTED))
        + "...\"]";
  }

  /** What stands for a reference's address in {@code tostring}. */
  public static String address(LuaValue value) {
    return "0x"
        + java.util.HexFormat.of().toHexDigits(System.identityHashCode(Tables.identity(value)));
  }
}
