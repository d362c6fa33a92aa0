package dev.keepsake.values.bind;

import dev.keepsake.values.internal.Fields;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A widget of a registered screen, whose bound props are resolved at each read. Bound {@code text},
 * {@code title}, {@code header} and {@code placeholder} are strings; {@code min} and {@code max}
 * are doubles; {@code visible}, {@code enabled} and {@code checked} are booleans. A bound {@code
 * value} is a double, unless it has a format or is a string or a vector.
 */
public final class Widget {
  private static final int MAX_DEPTH = 200;
  private static final int MAX_WIDGETS = 100_000;
  private static final Map<String, Function<WidgetBinding, Object>> BINDABLE =
      new TreeMap<>(
          Map.of(
              "text", WidgetBinding::text,
              "title", WidgetBinding::text,
              "header", WidgetBinding::text,
              "placeholder", WidgetBinding::text,
              "value", WidgetBinding::value,
              "min", WidgetBinding::number,
              "max", WidgetBinding::number,
              "visible", WidgetBinding::flag,
              "enabled", WidgetBinding::flag,
              "checked", WidgetBinding::flag));

  private final String type;
  private final Map<String, Supplier<Object>> props = new LinkedHashMap<>();
  private final List<Widget> children;

  private Widget(Fields node, int depth, AtomicInteger count) {
    if (depth > MAX_DEPTH) {
      throw node.error("it is deeper than the limit of " + MAX_DEPTH + " levels, or holds itself");
    }
    if (count.incrementAndGet() > MAX_WIDGETS) {
      throw node.error("it has more than the limit of " + MAX_WIDGETS + " widgets");
    }
    node.entries()
        .forEach(
            (key, value) -> {
              if (value instanceof WidgetBinding) {
                throw node.error(node.pathOf(key) + " cannot be bound. Put the binding in props");
              }
            });
    String given = node.text("type");
    if (given == null) {
      throw node.expected("type", "a string", null);
    }
    type = given;
    Fields table = node.table("props");
    table
        .entries()
        .forEach(
            (key, value) -> {
              if (value != null) {
                props.put(key, reader(table, key, value));
              }
            });
    List<Widget> built = new ArrayList<>();
    for (Object child : childrenOf(node)) {
      String key = "children[" + (built.size() + 1) + "]";
      built.add(new Widget(node.nested(key, child), depth + 1, count));
    }
    children = List.copyOf(built);
  }

  static Widget tree(Fields root) {
    return new Widget(root, 1, new AtomicInteger());
  }

  /** The {@code type} that the tree gave it. What that means is up to the game. */
  public String type() {
    return type;
  }

  /** One prop as it is to be shown now, or null if the widget has no such prop. */
  public @Nullable Object prop(String name) {
    Supplier<Object> reader = props.get(name);
    return reader == null ? null : reader.get();
  }

  /** An immutable copy of all props as they are to be shown now. */
  public Map<String, Object> props() {
    Map<String, Object> shown = new LinkedHashMap<>();
    props.forEach((name, reader) -> shown.put(name, reader.get()));
    return Collections.unmodifiableMap(shown);
  }

  public List<Widget> children() {
    return children;
  }

  private static Supplier<Object> reader(Fields props, String key, Object value) {
    if (!(value instanceof WidgetBinding binding)) {
      return () -> value;
    }
    Function<WidgetBinding, Object> view = BINDABLE.get(key);
    if (view == null) {
      throw props.error(
          "%s cannot be bound. These props can: %s"
              .formatted(props.pathOf(key), String.join(", ", BINDABLE.keySet())));
    }
    return () -> view.apply(binding);
  }

  private static List<?> childrenOf(Fields node) {
    Object children = node.get("children");
    if (children instanceof List<?> list) {
      return list;
    }
    if (children == null || (children instanceof Map<?, ?> map && map.isEmpty())) {
      return List.of();
    }
    throw node.expected("children", "a list of widgets", children);
  }
}
