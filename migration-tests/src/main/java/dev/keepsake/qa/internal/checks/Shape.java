package dev.keepsake.qa.internal.checks;

import dev.keepsake.format.SaveView;
import dev.keepsake.format.SavedValue;
import dev.keepsake.format.spi.OwnCodecs;
import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.qa.internal.play.State;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The types and fields that some saves have at each path. All items of a list share one place, as
 * in {@code Units[*].hp}, but records of different classes or kinds are kept apart.
 */
public final class Shape {
  static final int MAX_DEPTH = 16;
  static final String ITEMS = "[*]";
  static final String DATA = "data asset or row";

  private static final int MAX_FIELDS = 256;
  private static final int MAX_VARIANTS = 64;
  private static final List<SavedValue> TAGS =
      List.of(SavedValue.Text.of("kind"), SavedValue.Text.of("type"));

  /** The values that have been at one place. */
  static final class Node {
    final String path;
    final Set<String> types = new TreeSet<>();
    final Map<String, Variant> variants = new LinkedHashMap<>();
    long seen;
    boolean wasFalse;

    /** Lua source of a value that it has had, if that is short. */
    @Nullable String example;

    Node(String path) {
      this.path = path;
    }
  }

  /** The tables of one class and kind that have been at one place. */
  static final class Variant {
    /** By step, such as {@code .hp}. */
    final Map<String, Node> fields = new LinkedHashMap<>();

    long seen;

    boolean requires(String step) {
      Node field = fields.get(step);
      return field != null && field.seen == seen && !field.wasFalse && !step.equals(ITEMS);
    }
  }

  /** A variable, of the game or of one map. */
  record Root(String name, String path, SavedValue value) {}

  private record Visit(SavedValue.Table table, Node node) {}

  private record Pending(Visit visit, int depth) {}

  final Map<String, Node> variables = new HashMap<>();

  /** By path, the types of every variant. A path that has only held false has none. */
  private final NavigableMap<String, Set<String>> facts = new TreeMap<>();

  public void learn(State state) {
    learn(state.save());
    Optional.ofNullable(state.profile()).ifPresent(this::learn);
  }

  public Shape learn(SaveView save) {
    Deque<Pending> queue = new ArrayDeque<>();
    for (Root variable : rootsOf(save)) {
      Node node = variables.computeIfAbsent(variable.name(), Node::new);
      if (note(node, variable.value()) instanceof SavedValue.Table table) {
        queue.add(new Pending(new Visit(table, node), 0));
      }
    }
    Set<Visit> visited = new HashSet<>();
    Set<SavedValue> entered = new HashSet<>();
    Entries entries = new Entries();
    while (!queue.isEmpty()) {
      Pending next = queue.remove();
      SavedValue.Table table = next.visit.table;
      Node node = next.visit.node;
      if (!isData(table) || !visited.add(next.visit)) {
        continue;
      }
      // A shared table counts at each place, but what is below it counts at the first only.
      boolean enter = entered.add(table) && next.depth < MAX_DEPTH;
      String tag = variantOf(table);
      Variant variant =
          node.variants.computeIfAbsent(
              node.variants.size() < MAX_VARIANTS || node.variants.containsKey(tag) ? tag : "",
              unused -> new Variant());
      variant.seen++;
      entries.forEach(
          table,
          (key, step, value) -> {
            String kept =
                variant.fields.size() < MAX_FIELDS || variant.fields.containsKey(step)
                    ? step
                    : ITEMS;
            Node field = variant.fields.computeIfAbsent(kept, unused -> new Node(node.path + kept));
            if (note(field, value) instanceof SavedValue.Table inner && enter) {
              queue.add(new Pending(new Visit(inner, field), next.depth + 1));
            }
          });
    }
    return this;
  }

  /** A save's own variables, and then those of each kept map, which have the same shapes. */
  static List<Root> rootsOf(SaveView save) {
    return Stream.concat(
            save.variables().stream()
                .filter(each -> !List.of(OwnCodecs.THREADS, OwnCodecs.MAPS).contains(each.name()))
                .map(each -> new Root(each.name(), each.name(), each.value())),
            save.keptVariables().stream()
                .map(each -> new Root(each.name(), each.path(), each.value())))
        .toList();
  }

  private SavedValue note(Node node, SavedValue value) {
    if (node.seen++ == 0) {
      facts.computeIfAbsent(node.path, unused -> new TreeSet<>());
    }
    if (isNothing(value)) {
      node.wasFalse = true;
    } else if (node.types.add(typeOf(value))) {
      facts.computeIfAbsent(node.path, unused -> new TreeSet<>()).add(typeOf(value));
      node.example = source(value);
    }
    return value;
  }

  private static @Nullable String source(SavedValue value) {
    if (value instanceof SavedValue.Table table) {
      return table.length() + table.keys().size() == 0 && table.type().equals("table")
          ? "{}"
          : null;
    } else if (value instanceof SavedValue.External external) {
      return external.names().isEmpty() ? null : PathSyntax.display(external.names());
    }
    return value.toString();
  }

  /** Lua's type, except that Keepsake's own values go by what they are. */
  static String typeOf(SavedValue value) {
    String codec = value instanceof SavedValue.External external ? external.codec().orElse("") : "";
    if (codec.equals("keepsake.data")) {
      return DATA;
    }
    return codec.startsWith("keepsake.") ? codec.substring("keepsake.".length()) : value.type();
  }

  /** Whether a table is neither a definition, nor a closure or a coroutine. */
  static boolean isData(SavedValue.Table table) {
    return table.names().isEmpty()
        && (table.type().equals("table") || table.javaClass().isPresent());
  }

  /** Nil and false fit every type. So do the values that only Java has, whose types Java checks. */
  static boolean isNothing(SavedValue value) {
    return (value instanceof SavedValue.External external
            && external.codec().equals(Optional.of(OwnCodecs.JAVA)))
        || value == SavedValue.Nil.NIL
        || (value instanceof SavedValue.Bool bool && !bool.value());
  }

  static String variantOf(SavedValue.Table table) {
    StringBuilder tag = new StringBuilder(table.javaClass().orElse(""));
    if (table.metatable() instanceof SavedValue.External type) {
      tag.append(type.names());
    }
    for (SavedValue key : TAGS) {
      if (table.get(key) instanceof SavedValue.Text text) {
        tag.append(text.literal());
      }
    }
    return tag.toString();
  }

  boolean has(String path) {
    return facts.containsKey(path);
  }

  Set<String> typesAt(String path) {
    return facts.getOrDefault(path, Set.of());
  }

  /** What is known inside the tables at a path, each as the rest of a path and its types. */
  Set<String> inside(String path) {
    Set<String> inside = new HashSet<>();
    for (String start : List.of(".", "[", "<")) {
      facts
          .subMap(path + start, path + start + Character.MAX_VALUE)
          .forEach((each, types) -> inside.add(each.substring(path.length()) + types));
    }
    return inside;
  }
}
