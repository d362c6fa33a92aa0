package dev.keepsake.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepsake.runtime.LuaText;
import java.util.Arrays;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;

/**
 * The pieces of a path such as {@code Items[id="sword"].onUse<local Unit>}. Saves hold paths, so
 * their spelling is part of the format.
 */
public final class Steps {
  public static final String METATABLE = "<metatable>";

  private Steps() {}

  public static boolean isIdentifier(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean letter = c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
      if (!letter && (i == 0 || c < '0' || c > '9')) {
        return false;
      }
    }
    return !text.isEmpty();
  }

  /** The step to the value under {@code key}. */
  public static String to(LuaValue key) {
    String name = key instanceof LuaString ? LuaText.toJava(key) : "";
    return isIdentifier(name) ? "." + name : "[" + literal(key) + "]";
  }

  /** The step to the list item whose {@code field} has that value. */
  public static String toItem(String field, LuaValue value) {
    return "[" + field + "=" + literal(value) + "]";
  }

  /** The step from a function to a local that it keeps. */
  public static String toLocal(String name) {
    return "<local " + name + ">";
  }

  /** The value as Lua source, or for a reference its type. */
  public static String literal(LuaValue value) {
    if (value instanceof LuaString string) {
      return quoted(string);
    }
    return Tables.isReference(value) ? "a " + value.typename() : value.tojstring();
  }

  private static String quoted(LuaString string) {
    byte[] bytes = Lua.bytes(string);
    String text = new String(bytes, UTF_8);
    boolean valid = Arrays.equals(bytes, text.getBytes(UTF_8));
    StringBuilder out = new StringBuilder("\"");
    for (int i = 0; i < (valid ? text.length() : bytes.length); i++) {
      int c = valid ? text.charAt(i) : bytes[i] & 0xFF;
      if (c == '"' || c == '\\') {
        out.append('\\').append((char) c);
      } else if (c < ' ' || c == 127 || (c > 127 && !valid)) {
        out.append('\\').append(c / 100).append(c / 10 % 10).append(c % 10);
      } else {
        out.append((char) c);
      }
    }
    return out.append('"').toString();
  }

  public static boolean startsStep(char c) {
    return c == '.' || c == '[' || c == '<';
  }

  /** Where the step that starts at {@code from} ends. */
  public static int end(String path, int from) {
    char closing =
        switch (path.charAt(from)) {
          case '[' -> ']';
          case '<' -> '>';
          default -> 0;
        };
    boolean quoted = false;
    for (int at = from + 1; at < path.length(); at++) {
      char c = path.charAt(at);
      if (quoted) {
        at += c == '\\' ? 1 : 0;
        quoted = c != '"';
      } else if (c == '"') {
        quoted = true;
      } else if (closing == 0 ? startsStep(c) : c == closing) {
        return closing == 0 ? at : at + 1;
      }
    }
    return path.length();
  }
}
