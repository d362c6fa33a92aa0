package dev.keepsake.qa.internal.checks;

import dev.keepsake.format.SaveView;
import dev.keepsake.format.SavedValue;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds where a save does not fit a {@link Shape}. */
final class Misfits {
  /**
   * A value of the wrong type, or a field that is absent.
   *
   * @param holder the place of its table, with {@code [*]} for items, or empty for a variable
   * @param path the very place
   * @param found nil for a field that is absent
   * @param example Lua source of a value that would fit, if a short one is known
   * @param inJava whether a Java object is on the way there
   * @param javaClass that of its holder, or empty
   */
  record Misfit(
      String variable,
      String holder,
      String step,
      String path,
      SavedValue found,
      Set<String> types,
      @Nullable String example,
      boolean inJava,
      String javaClass) {
    String pattern() {
      return holder + step;
    }

    /** A field of a Java class is one fault, wherever its objects are. */
    String cause() {
      return javaClass.isEmpty() ? pattern() : javaClass + step;
    }

    boolean isAbsent() {
      return found == SavedValue.Nil.NIL;
    }
  }

  private record Visit(SavedValue.Table table, List<Shape.Node> nodes) {}

  private record Pending(
      Visit visit, String variable, String pattern, String path, int depth, boolean inJava) {}

  private final Map<String, Misfit> found = new LinkedHashMap<>();
  private final Deque<Pending> queue = new ArrayDeque<>();
  private final Set<Visit> visited = new HashSet<>();

  /** By table, its steps that misfit. Other paths to the same table add nothing. */
  private final Map<SavedValue, Set<String>> blamed = new HashMap<>();

  private final Map<List<Shape.Node>, Map<String, Form>> forms = new HashMap<>();
  private final Entries entries = new Entries();

  /** Of the table that is being checked. */
  private boolean inJava;

  private Misfits() {}

  /** Returns the first misfit at each pattern. */
  static Collection<Misfit> of(SaveView save, Shape shape) {
    Misfits misfits = new Misfits();
    for (Shape.Root variable : Shape.rootsOf(save)) {
      String name = variable.name();
      Shape.Node node = shape.variables.get(name);
      if (node != null) {
        misfits.value(
            variable.value(), name, "", name, variable::path, variable.value(), List.of(node), 0);
      }
    }
    while (!misfits.queue.isEmpty()) {
      misfits.table(misfits.queue.remove());
    }
    return misfits.found.values();
  }

  private void value(
      SavedValue owner,
      String variable,
      String holder,
      String step,
      Supplier<String> path,
      SavedValue value,
      List<Shape.Node> nodes,
      int depth) {
    if (Shape.isNothing(value)) {
      return;
    }
    if (nodes.stream().noneMatch(node -> node.types.contains(Shape.typeOf(value)))) {
      add(owner, variable, holder, step, path.get(), value, nodes);
    } else if (value instanceof SavedValue.Table table
        && Shape.isData(table)
        && depth <= Shape.MAX_DEPTH
        && visited.add(new Visit(table, nodes))) {
      queue.add(
          new Pending(
              new Visit(table, nodes),
              variable,
              holder + step,
              path.get(),
              depth,
              inJava || table.javaClass().isPresent()));
    }
  }

  private void add(
      SavedValue owner,
      String variable,
      String holder,
      String step,
      String path,
      SavedValue value,
      List<Shape.Node> nodes) {
    Set<String> types = new TreeSet<>();
    nodes.forEach(node -> types.addAll(node.types));
    if (!types.isEmpty() && blamed.computeIfAbsent(owner, unused -> new HashSet<>()).add(step)) {
      found.putIfAbsent(
          holder + step,
          new Misfit(
              variable,
              holder,
              step,
              path,
              value,
              types,
              nodes.get(0).example,
              inJava,
              owner instanceof SavedValue.Table table ? table.javaClass().orElse("") : ""));
    }
  }

  private void table(Pending at) {
    SavedValue.Table table = at.visit.table;
    inJava = at.inJava;
    String variant = Shape.variantOf(table);
    if (table.javaClass().isPresent()
        && at.visit.nodes.stream().noneMatch(node -> node.variants.containsKey(variant))) {
      // Other classes say nothing about this one's fields.
      return;
    }
    Form form =
        forms
            .computeIfAbsent(at.visit.nodes, unused -> new HashMap<>())
            .computeIfAbsent(variant, tag -> Form.of(at.visit.nodes, tag));
    Set<String> present = new HashSet<>();
    entries.forEach(
        table,
        (key, step, value) -> {
          present.add(step);
          List<Shape.Node> nodes =
              form.fields.getOrDefault(
                  step, value instanceof SavedValue.Table ? form.records : List.of());
          Supplier<String> path =
              () -> at.path + (step.equals(Shape.ITEMS) ? "[" + key + "]" : step);
          if (!nodes.isEmpty()) {
            value(table, at.variable, at.pattern, step, path, value, nodes, at.depth + 1);
          }
        });
    for (String step : form.required) {
      if (!present.contains(step)) {
        add(
            table,
            at.variable,
            at.pattern,
            step,
            at.path + step,
            SavedValue.Nil.NIL,
            form.fields.getOrDefault(step, List.of()));
      }
    }
  }

  /**
   * What the tables of one class and kind at some places have in common.
   *
   * @param records what a table under an unknown name should be like, if anything
   */
  private record Form(
      Map<String, List<Shape.Node>> fields, List<String> required, List<Shape.Node> records) {
    /** If no table of that class and kind has been seen there, all the others have a say. */
    static Form of(List<Shape.Node> nodes, String tag) {
      List<Shape.Variant> own =
          nodes.stream().flatMap(node -> Stream.ofNullable(node.variants.get(tag))).toList();
      List<Shape.Variant> variants =
          own.isEmpty()
              ? nodes.stream().flatMap(node -> node.variants.values().stream()).toList()
              : own;
      Map<String, List<Shape.Node>> fields = new LinkedHashMap<>();
      variants.forEach(
          each ->
              each.fields.forEach(
                  (step, node) ->
                      fields.computeIfAbsent(step, unused -> new ArrayList<>()).add(node)));
      List<String> required =
          fields.keySet().stream()
              .filter(step -> variants.stream().allMatch(each -> each.requires(step)))
              .toList();
      return new Form(fields, required, recordsByName(variants));
    }
  }

  /** A table that starts empty and gains records by name has the same records under a new name. */
  private static List<Shape.Node> recordsByName(List<Shape.Variant> variants) {
    List<Shape.Node> records = new ArrayList<>();
    for (Shape.Variant variant : variants) {
      for (Map.Entry<String, Shape.Node> field : variant.fields.entrySet()) {
        if (variant.requires(field.getKey()) || !field.getValue().types.equals(Set.of("table"))) {
          return List.of();
        }
        records.add(field.getValue());
      }
    }
    return records.size() < 2 ? List.of() : records;
  }
}
