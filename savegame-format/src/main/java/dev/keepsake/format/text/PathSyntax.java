package dev.keepsake.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The spelling of a path, such as {@code Items[id="sword"].onUse<local Unit>}, wherever one is
 * saved, shown or typed. A path is a run of steps: {@code .name}, {@code [key]} or {@code <part>}.
 * Saves hold paths, so their spelling is part of the format.
 */
public final class PathSyntax {
  public static final String METATABLE = "<metatable>";

  /** A string in either kind of quotes, or a dot before {@code <}. */
  private static final Pattern VARIANT =
      Pattern.compile(
          "(?s)\"(?:[^\"\\\\]++|\\\\.)*+\"|(?<=[\\[=( ])'(?:[^'\\\\]++|\\\\.)*+'|\\.(?=<)");

  private PathSyntax() {}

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

  /** What a mod's variable, fixup or file is called outside it, as in {@code fishing:Score}. */
  public static String inMod(String mod, String name) {
    return mod.isEmpty() ? name : mod + ":" + name;
  }

  /** What comes before the colon of such a name, or empty. */
  public static String modOf(String name) {
    return name.substring(0, Math.max(0, name.indexOf(':')));
  }

  /** What comes after it. */
  public static String withoutMod(String name) {
    return name.substring(name.indexOf(':') + 1);
  }

  /** The step to a part that no key names, as in {@code <key 2>} or {@code <local Unit>}. */
  public static String part(String kind, Object which) {
    return "<" + kind + " " + which + ">";
  }

  /** A step as the first of a path. */
  public static String first(String step) {
    return step.startsWith(".") ? step.substring(1) : step;
  }

  /** Gives a path the one spelling that is written today, from any that is read. */
  public static String respelled(String path) {
    return VARIANT
        .matcher(path)
        .replaceAll(
            found ->
                found.group().equals(".")
                    ? ""
                    : Matcher.quoteReplacement(Literals.quoted(Literals.unquoted(found.group()))));
  }

  /** The path as a Lua string, in the quotes that need the fewest escapes. */
  public static String asLua(String path) {
    boolean single = path.contains("\"") && !path.contains("'") && !path.contains("\\");
    return single ? "'" + path + "'" : Literals.quoted(path.getBytes(UTF_8));
  }

  /** Of a definition's paths, the one to show: one that can be typed in Lua, if there is one. */
  public static String display(List<String> paths) {
    return paths.stream().filter(path -> !path.contains("<")).findFirst().orElse(paths.get(0));
  }

  public static boolean startsStep(char c) {
    return c == '.' || c == '[' || c == '<';
  }

  /** Where the step that starts at {@code from} ends. */
  public static int end(String path, int from) {
    if (from >= path.length()) {
      return path.length();
    }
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
