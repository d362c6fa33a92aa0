package dev.keepsake.tools.inspector;

import dev.keepsake.format.SaveException;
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
  /**
   * The entries of the table at a path or the text of a string, or for an empty path the variables
   * and play's changes.
   */
  TreeLine.Batch children(String at, int offset) {
    if (at.isEmpty()) {
      Stream<Supplier<TreeLine>> variables =
          IntStream.range(0, view.variables().size()).mapToObj(index -> () -> variable(index));
      Stream<Supplier<TreeLine>> changes = view.changes().stream().map(each -> () -> change(each));
      return TreeLine.Batch.of(Stream.concat(variables, changes).skip(offset).map(Supplier::get));
    }
    SavedValue opened = view.get(at);
    if (opened instanceof SavedValue.Text text) {
      return TreeLine.Batch.ofText(text.literal(), offset);
    } else if (opened instanceof SavedValue.Table holder) {
      List<SaveView.Entry> entries = view.entries(holder);
      return TreeLine.Batch.of(
          IntStream.range(offset, entries.size()).mapToObj(i -> entry(holder, entries.get(i))));
    }
    throw new BadRequestResponse(at + " is neither a table nor a string.");
  }

  TreeLine.Batch search(String text, int offset) {
    return TreeLine.Batch.of(
        view.search(text)
            .skip(offset)
            .map(entry -> node(entry.path(), entry, classOf(entry.value()))));
  }

  TreeLine.Batch only(String path) {
    SavedValue value = view.get(path);
    boolean link = value instanceof SavedValue.Table table && !view.pathOf(table).equals(path);
    return TreeLine.Batch.of(Stream.of(node(path, path, value, classOf(value), link)));
  }

  /**
   * What opens a value: a short path to a table, however deep it lies, or the path of a long
   * string. Null if it has no more to show.
   */
  @Nullable String opening(SavedValue value, String path) {
    if (value instanceof SavedValue.Table table) {
      return table.length() + table.keys().size() > 0
          ? PathSyntax.part("table", table.number())
          : null;
    }
    return value instanceof SavedValue.Text text
            && text.bytes().length > TreeLine.SHORT_STRING
            && leadsTo(path, text)
        ? path
        : null;
  }

  /**
   * Whether a path gives this value here. The path of a difference may use positions that only the
   * other save has.
   */
  private boolean leadsTo(String path, SavedValue value) {
    try {
      return view.get(path).equals(value);
    } catch (SaveException nowhere) {
      return false;
    }
  }

  private String key(SavedValue key) {
    if (key instanceof SavedValue.Text text && PathSyntax.isIdentifier(text.value())) {
      return text.value();
    }
    return "[" + (key instanceof SavedValue.Table table ? view.pathOf(table) : key) + "]";
  }

  private TreeLine variable(int index) {
    SaveView.Variable variable = view.variables().get(index);
    String lifetime =
        switch (variable.lifetime()) {
          case GAME -> "GameVar";
          case MAP -> "MapVar";
          case NONE -> view.isProfile() ? "ProfileVar" : "global";
        };
    String note = TreeLine.OWN_VARIABLES.getOrDefault(variable.name(), lifetime);
    return node(variable.name(), view.entries().get(index), note);
  }

  private TreeLine change(SaveView.Change change) {
    String note = "changed in play, from " + change.before();
    return node(change.path(), change.path(), change.after(), note, false);
  }

  private TreeLine entry(SavedValue.Table holder, SaveView.Entry entry) {
    return entry.value() instanceof SavedValue.Num number
        ? TreeLine.leaf(key(entry.key()), holder.textOf(number), number.type())
        : node(key(entry.key()), entry, classOf(entry.value()));
  }

  private TreeLine node(String key, SaveView.Entry entry, String note) {
    return node(key, entry.path(), entry.value(), note, entry.link());
  }

  private TreeLine node(String key, String path, SavedValue value, String note, boolean link) {
    String at = opening(value, path);
    if (value instanceof SavedValue.Table table) {
      String home = link ? view.pathOf(table) : null;
      Long bytes = link ? null : view.bytesOf(table);
      return new TreeLine(null, key, preview(table), "table", note, at, home, bytes);
    }
    String text = value instanceof SavedValue.Text string ? string.literal() : value.toString();
    return new TreeLine(null, key, text, value.type(), note, at, null, null);
  }

  private String preview(SavedValue.Table table) {
    if (table.length() > 0) {
      return table.toString();
    }
    List<String> fields =
        IntStream.range(0, Math.min(TreeLine.PREVIEWED, table.keys().size()))
            .mapToObj(i -> key(table.keys().get(i)) + " = " + table.textOf(table.values().get(i)))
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
