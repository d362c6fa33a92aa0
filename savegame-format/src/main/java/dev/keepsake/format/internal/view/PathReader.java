package dev.keepsake.format.internal.view;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveException.Reason;
import dev.keepsake.format.SavedValue;
import dev.keepsake.format.text.Literals;
import dev.keepsake.format.text.PathSyntax;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Follows a path through a save. */
public final class PathReader {
  private static final Pattern STEP =
      Pattern.compile(
          """
          \\.?+ (?<name>[^\\s.\\[\\]<>'"]++) \\s*+
          | (?<own><(?:threads|maps|removed)>)
          | (?<metatable><metatable>) | <(?<part>key|value|table)\\ (?<position>\\d{1,9})>
          | \\[\\s*+ (?: (?<quoted>".*") | (?<bool>true|false)
                      | (?<number>-?(?:inf|\\d++(?:\\.\\d++)?(?:[eE][-+]?\\d++)?)) ) \\s*+\\]
          """,
          Pattern.COMMENTS | Pattern.DOTALL);

  private PathReader() {}

  public static SavedValue follow(Graph graph, String typed) {
    String path = PathSyntax.respelled(typed.strip());
    Matcher step = STEP.matcher(path);
    int at = definitionAtStart(graph, path);
    SavedValue value =
        at == 0 ? graph.root() : graph.root().get(SavedValue.Text.of(path.substring(0, at)));
    while (at < path.length() || at == 0) {
      if (value instanceof ObjectNode object && object.current != null) {
        value = object.current;
      }
      if (path.isEmpty()
          || !step.region(at, PathSyntax.end(path, at)).lookingAt()
          || (at > 0 && !PathSyntax.startsStep(path.charAt(at)))) {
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
    }
    return value;
  }

  /** The length of the longest name of a held definition that starts the path, or 0. */
  private static int definitionAtStart(Graph graph, String path) {
    return graph.held().keySet().stream()
        .filter(
            name ->
                path.startsWith(name)
                    && (path.length() == name.length()
                        || PathSyntax.startsStep(path.charAt(name.length()))))
        .mapToInt(String::length)
        .max()
        .orElse(0);
  }

  /** Replaces, in another reading of the same save, the value at a path that an entry gave. */
  public static void set(Graph graph, Graph copy, String path, SavedValue value) {
    int last = 0;
    while (PathSyntax.end(path, last) < path.length()) {
      last = PathSyntax.end(path, last);
    }
    TableNode table =
        copy.tables()[last == 0 ? 0 : ((TableNode) follow(graph, path.substring(0, last))).number];
    Matcher step = STEP.matcher(path.substring(last));
    if (!step.matches()) {
      throw new IllegalArgumentException("No entry has the path " + path);
    }
    int slot =
        step.group("part") == null
            ? table.slotOf(key(step))
            : table.valueSlot(Integer.parseInt(step.group("position")) - 1);
    if (slot <= table.length()) {
      table.items[slot - 1] = value;
    } else {
      table.values[table.field(slot)] = value;
    }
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
    } else if (step.group("own") != null) {
      return SavedValue.Text.of(step.group("own"));
    } else if (step.group("bool") != null) {
      return GraphReader.boolOf(step.group("bool").equals("true"));
    } else if (step.group("number") != null) {
      return GraphReader.numberOf(
          Double.parseDouble(step.group("number").replace("inf", "Infinity")));
    }
    return new TextNode(Literals.unquoted(step.group("quoted")));
  }

  private static String contents(String path, TableNode table) {
    int shown = 20;
    String keys =
        table.keys().stream()
                .limit(Math.min(shown, table.firstDefinition))
                .map(
                    key ->
                        key instanceof TextNode text
                                && (text.isName() || (path.isEmpty() && text.isShort()))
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
