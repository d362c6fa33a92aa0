package dev.keepsake.tools.saves;

import static dev.keepsake.format.SavedValue.Nil.NIL;

import dev.keepsake.format.SaveView;
import dev.keepsake.format.SavedValue;
import java.io.PrintWriter;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Prints a value much as Lua would write it. A table whose home is elsewhere is an arrow to it. */
final class ValuePrinter {
  /** Bounds the recursion. What is deeper is reached by its path. */
  static final int MAX_DEPTH = 100;

  private static final int LINE = 100;
  private static final int LONG_TEXT = 1024;
  private static final Pattern NAME = Pattern.compile("\"([A-Za-z_]\\w*)\"");

  private final SaveView view;
  private final PrintWriter out;
  private final int depth;
  private final Set<SavedValue> printed = new HashSet<>();

  ValuePrinter(SaveView view, PrintWriter out, int depth) {
    this.view = view;
    this.out = out;
    this.depth = depth;
  }

  void print(SavedValue value) {
    value(value, false, 0);
    out.write('\n');
  }

  private void value(SavedValue value, boolean link, int level) {
    if (!(value instanceof SavedValue.Table table)) {
      out.write(whole(value));
    } else if (link || !printed.add(table)) {
      out.write("-> " + view.pathOf(table));
    } else if (level >= depth || (view.entries(table).isEmpty() && !showsMetatable(table))) {
      out.write(table.toString());
    } else {
      out.write(opening(table));
      contents(table, level + 1);
      newLine(level);
      out.write('}');
    }
  }

  /** A Java object's class goes before its brace. */
  static String opening(SavedValue.Table table) {
    return table.javaClass().map(name -> name + " {").orElse("{");
  }

  private static boolean showsMetatable(SavedValue.Table table) {
    return table.metatable() != NIL && table.javaClass().isEmpty();
  }

  private void contents(SavedValue.Table table, int level) {
    if (showsMetatable(table)) {
      newLine(level);
      out.write("<metatable> = ");
      value(table.metatable(), true, level);
      out.write(',');
    }
    boolean flat = table.items().stream().noneMatch(SavedValue.Table.class::isInstance);
    if (flat) {
      items(table, level);
    }
    List<SaveView.Entry> entries = view.entries(table);
    for (SaveView.Entry entry : entries.subList(flat ? table.length() : 0, entries.size())) {
      newLine(level);
      out.write(
          key(
                  entry.key() instanceof SavedValue.Table key
                      ? "-> " + view.pathOf(key)
                      : whole(entry.key()))
              + " = ");
      if (entry.value() instanceof SavedValue.Num) {
        out.write(table.textOf(entry.value()));
      } else {
        value(entry.value(), entry.link(), level);
      }
      out.write(',');
    }
  }

  private void items(SavedValue.Table table, int level) {
    int column = LINE;
    for (SavedValue item : table.items()) {
      String text = (item instanceof SavedValue.Num ? table.textOf(item) : whole(item)) + ",";
      if (column + text.length() >= LINE) {
        newLine(level);
        column = 2 * level;
      } else {
        text = " " + text;
      }
      out.write(text);
      column += text.length();
    }
  }

  /** Spells a key, given its text, as a table constructor would. */
  static String key(String text) {
    Matcher name = NAME.matcher(text);
    return name.matches() ? name.group(1) : "[" + text + "]";
  }

  /** A long string is printed whole once, however many tables hold it. */
  private String whole(SavedValue value) {
    if (!(value instanceof SavedValue.Text text) || printed.contains(text)) {
      return value.toString();
    }
    String literal = text.literal();
    if (literal.length() > LONG_TEXT) {
      printed.add(text);
    }
    return literal;
  }

  private void newLine(int level) {
    out.write("\n" + "  ".repeat(level));
  }
}
