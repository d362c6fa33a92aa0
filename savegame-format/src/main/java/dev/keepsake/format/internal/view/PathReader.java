package dev.keepsake.format.internal.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveException.Reason;
import dev.keepsake.format.SavedValue;
import dev.keepsake.format.text.Literals;
import java.io.ByteArrayOutputStream;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Follows the paths that {@link Place} writes, and the other spellings that Lua has for them. */
public final class PathReader {
  private static final Pattern STEP =
      Pattern.compile(
          """
          \\s*+(?: (?:^|\\.) (?: (?<name>[^\\s.\\[\\]<>'"]++) | (?<metatable><metatable>)
                               | <(?<part>key|value|table)\\ (?<position>\\d{1,9})> )
                 | \\[\\s*+ (?: (?<quoted>"(?:[^"\\\\]++|\\\\.)*+"|'(?:[^'\\\\]++|\\\\.)*+')
                              | (?<bool>true|false)
                              | (?<number>-?(?:inf|\\d++(?:\\.\\d++)?(?:[eE][-+]?\\d++)?)) ) \\s*+\\] )
          """,
          Pattern.COMMENTS | Pattern.DOTALL);
  private static final Pattern PIECE =
      Pattern.compile("(?s)\\\\x(\\p{XDigit}{2})|\\\\(\\d{1,3})|\\\\(.)|[^\\\\]+");

  private PathReader() {}

  public static SavedValue follow(Graph graph, String typed) {
    String path = typed.strip();
    Matcher step = STEP.matcher(path).useAnchoringBounds(false);
    SavedValue value = graph.root();
    int at = 0;
    do {
      if (!step.region(at, path.length()).lookingAt()) {
        throw new SaveException(
            Reason.INVALID,
            Literals.printable("the path " + path + " is malformed at character " + (at + 1)),
            "Write it as in Lua: Colonists[3].bag or Prices[\"iron ore\"].");
      }
      String before = path.substring(0, at);
      at = step.end();
      if (!(value instanceof TableNode table)) {
        throw missing(path.substring(0, at), before + " is " + value + ", which has no entries.");
      }
      SavedValue next = take(graph, table, step);
      if (next == null) {
        throw missing(path.substring(0, at), contents(before, table));
      }
      value = next;
    } while (at < path.length());
    return value;
  }

  private static @Nullable SavedValue take(Graph graph, TableNode table, Matcher step) {
    if (step.group("metatable") != null) {
      return table.metatable;
    } else if (step.group("part") != null) {
      String part = step.group("part");
      int position = Integer.parseInt(step.group("position"));
      SavedValue[] all =
          part.equals("table") ? graph.tables() : part.equals("key") ? table.keys : table.values;
      int index = part.equals("table") ? position : position - 1;
      return position > 0 && index < all.length ? all[index] : null;
    }
    int slot = table.slotOf(key(step));
    return slot < 0 ? null : table.at(slot);
  }

  private static SavedValue key(Matcher step) {
    if (step.group("name") != null) {
      return SavedValue.Text.of(step.group("name"));
    } else if (step.group("bool") != null) {
      return GraphReader.boolOf(step.group("bool").equals("true"));
    } else if (step.group("number") != null) {
      return GraphReader.numberOf(
          Double.parseDouble(step.group("number").replace("inf", "Infinity")));
    }
    String quoted = step.group("quoted");
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (Matcher piece = PIECE.matcher(quoted.substring(1, quoted.length() - 1)); piece.find(); ) {
      if (piece.group(1) != null) {
        bytes.write(Integer.parseInt(piece.group(1), 16));
      } else if (piece.group(2) != null) {
        bytes.write(Integer.parseInt(piece.group(2)));
      } else if (piece.group(3) != null && "abtnvfr".contains(piece.group(3))) {
        bytes.write(7 + "abtnvfr".indexOf(piece.group(3))); // ASCII has them in this order.
      } else {
        bytes.writeBytes(Objects.requireNonNullElse(piece.group(3), piece.group()).getBytes(UTF_8));
      }
    }
    return new TextNode(bytes.toByteArray());
  }

  private static String contents(String path, TableNode table) {
    int shown = 20;
    String keys =
        table.keys().stream()
                .limit(shown)
                .map(
                    key ->
                        key instanceof TextNode text && text.isName()
                            ? text.value()
                            : "[" + key + "]")
                .collect(Collectors.joining(", "))
            + (table.keys.length > shown ? ", ..." : ".");
    if (path.isEmpty()) {
      return table.keys.length == 0 ? "It has no variables." : "Its variables are " + keys;
    }
    return path + " is " + table + (table.keys.length == 0 ? "." : ", with the keys " + keys);
  }

  private static SaveException missing(String path, String instead) {
    return new SaveException(
        Reason.INVALID, "the save has no " + Literals.printable(path), Literals.printable(instead));
  }
}
