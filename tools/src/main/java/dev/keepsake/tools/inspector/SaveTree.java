package dev.keepsake.tools.inspector;

import dev.keepsake.format.SaveView;
import dev.keepsake.format.SavedValue;
import dev.keepsake.format.text.PathSyntax;
import io.javalin.http.BadRequestResponse;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A save's variables as lines of a tree, a batch at a time. */
record SaveTree(SaveView view) {
  /** The entries of the table at a path, or for an empty path the variables and play's changes. */
  TreeLine.Batch children(String at, int offset) {
    if (at.isEmpty()) {
      Stream<Supplier<TreeLine>> variables =
          view.variables().stream().map(each -> () -> node(each));
      Stream<Supplier<TreeLine>> changes =
          view.changes().stream()
              .map(
                  each ->
                      () ->
                          node(
                              each.path(),
                              each.after(),
                              "changed in play, from " + each.before(),
                              false));
      return TreeLine.Batch.of(Stream.concat(variables, changes).skip(offset).map(Supplier::get));
    }
    SavedValue.Table holder = table(view, at);
    List<SaveView.Entry> entries = view.entries(holder);
    return TreeLine.Batch.of(
        IntStream.range(offset, entries.size())
            .mapToObj(entries::get)
            .map(
                e ->
                    e.value() instanceof SavedValue.Num
                        ? new TreeLine(
                            key(view, e.key()),
                            holder.textOf(e.value()),
                            "number",
                            "",
                            null,
                            null,
                            null)
                        : node(key(view, e.key()), e)));
  }

  TreeLine.Batch search(String text, int offset) {
    return TreeLine.Batch.of(
        view.search(text).skip(offset).map(entry -> node(entry.path(), entry)));
  }

  TreeLine.Batch only(String path) {
    SavedValue value = view.get(path);
    boolean link = value instanceof SavedValue.Table table && !view.pathOf(table).equals(path);
    return TreeLine.Batch.of(Stream.of(node(path, value, classOf(value), link)));
  }

  static SavedValue.Table table(SaveView view, String path) {
    if (view.get(path) instanceof SavedValue.Table table) {
      return table;
    }
    throw new BadRequestResponse(path + " is not a table.");
  }

  /** A short path to a table, however deep it lies, or null for any other value. */
  static @Nullable String handle(SavedValue value) {
    return value instanceof SavedValue.Table table && table.length() + table.keys().size() > 0
        ? "<table " + table.number() + ">"
        : null;
  }

  static String key(SaveView view, SavedValue key) {
    if (key instanceof SavedValue.Text text && PathSyntax.isIdentifier(text.value())) {
      return text.value();
    }
    return "[" + (key instanceof SavedValue.Table table ? view.pathOf(table) : key) + "]";
  }

  private TreeLine node(SaveView.Variable variable) {
    boolean link =
        variable.value() instanceof SavedValue.Table table
            && !view.pathOf(table).equals(variable.name());
    String lifetime =
        switch (variable.lifetime()) {
          case GAME -> "GameVar";
          case MAP -> "MapVar";
          case NONE -> "global";
        };
    return node(variable.name(), variable.value(), lifetime, link);
  }

  private TreeLine node(String key, SaveView.Entry entry) {
    return node(key, entry.value(), classOf(entry.value()), entry.link());
  }

  private TreeLine node(String key, SavedValue value, String note, boolean link) {
    if (value instanceof SavedValue.Table table) {
      String home = link ? view.pathOf(table) : null;
      Long bytes = link ? null : view.bytesOf(table);
      return new TreeLine(key, preview(table), "table", note, handle(table), home, bytes);
    }
    String text = value instanceof SavedValue.Text string ? string.literal() : value.toString();
    return new TreeLine(key, text, value.type(), note, null, null, null);
  }

  private String preview(SavedValue.Table table) {
    if (table.length() > 0) {
      return table.toString();
    }
    List<String> fields =
        IntStream.range(0, Math.min(TreeLine.PREVIEWED, table.keys().size()))
            .mapToObj(
                i -> key(view, table.keys().get(i)) + " = " + table.textOf(table.values().get(i)))
            .toList();
    return table.javaClass().map(name -> name + " ").orElse("")
        + TreeLine.preview(fields, table.keys().size());
  }

  private static String classOf(SavedValue value) {
    SavedValue meta =
        value instanceof SavedValue.Table table ? table.metatable() : SavedValue.Nil.NIL;
    List<String> names =
        meta instanceof SavedValue.External named
            ? named.names()
            : meta instanceof SavedValue.Table copy ? copy.names() : List.of();
    return names.isEmpty() ? "" : names.get(0);
  }
}
