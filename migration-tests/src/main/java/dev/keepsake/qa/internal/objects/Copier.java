package dev.keepsake.qa.internal.objects;

import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.runtime.References;
import dev.keepsake.spi.GameProbe;
import dev.keepsake.spi.Steps;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;

/** One walk that copies what a save reaches, through Lua's values and Java's, into nodes. */
final class Copier {
  private final GameProbe probe;
  private final Set<String> ignored;
  private final Map<Object, Node> nodes = new IdentityHashMap<>();
  private final Deque<Runnable> waiting = new ArrayDeque<>();
  private boolean seesAll = true;

  /** {@code ignored} names fields to leave out, such as {@code Ship.label}. */
  Copier(GameProbe probe, Set<String> ignored) {
    this.probe = probe;
    this.ignored = ignored;
    for (LuaValue definition : probe.definitions()) {
      if (definition.isuserdata() && !probe.savesContentsOf(definition)) {
        // A field may hold the engine's own object, which is saved by name and not looked into.
        nodes.put(definition.touserdata(), new Node(labelOf(definition.touserdata())));
      }
    }
  }

  /** Whether each object that a codec saves could be seen into. */
  boolean seesAll() {
    return seesAll;
  }

  /** Whether a copy of this object would say no more than its class. */
  static boolean isOpaque(Object value) {
    return Leaves.isClosed(value.getClass())
        && Leaves.textOf(value) == null
        && !(value.getClass().isArray()
            || value instanceof Collection
            || value instanceof Map
            || isHolder(value));
  }

  private static boolean isHolder(Object value) {
    return value instanceof Optional
        || value instanceof AtomicReference
        || value instanceof Map.Entry;
  }

  Node copy(@Nullable Object value) {
    Node node = nodeOf(value);
    while (!waiting.isEmpty()) {
      waiting.remove().run();
    }
    return node;
  }

  private Node nodeOf(@Nullable Object value) {
    if (value == null) {
      return new Node("null");
    } else if (value instanceof LuaValue lua) {
      return nodeOfLua(lua);
    }
    return nodeOfJava(value);
  }

  private Node nodeOfJava(Object value) {
    String text = isHolder(value) ? null : Leaves.textOf(value);
    return text != null ? new Node(text) : once(value, labelOf(value), node -> fill(node, value));
  }

  private Node nodeOfLua(LuaValue value) {
    if (!Tables.isReference(value)) {
      Node scalar = new Node(Steps.literal(value));
      scalar.ofLua = true;
      return scalar;
    } else if (value.isuserdata() && probe.savesContentsOf(value)) {
      Object object = value.touserdata();
      seesAll &= !isOpaque(object);
      return nodeOfJava(object);
    }
    return once(value, Steps.literal(value), node -> fillLua(node, value));
  }

  /**
   * Copies a Lua value. A weak table is left empty: its contents depend on the collector, and
   * whatever of them is saved is reached from elsewhere too.
   */
  private void fillLua(Node node, LuaValue value) {
    node.ofLua = true;
    if (value instanceof LuaTable table && (Tables.isWeak(table) || !probe.isState(table))) {
      return;
    }
    probe.forEachSaved(
        value,
        (kind, key, field, target) -> node.put(Steps.along(kind, key, field), nodeOfLua(target)));
    if (value instanceof LuaTable table) {
      Tables.forEach(table, (key, held) -> putScalar(node, Steps.to(key), held));
    }
    References.forEachLocal(
        value,
        (name, local) ->
            putScalar(
                node,
                PathSyntax.part("local", name),
                probe.isDefinition(local) ? LuaValue.NIL : local.getValue()));
  }

  private void putScalar(Node node, String step, LuaValue value) {
    if (!Tables.isReference(value)) {
      node.put(step, nodeOfLua(value));
    }
  }

  private Node once(Object value, String label, Consumer<Node> fill) {
    return nodes.computeIfAbsent(
        value,
        unused -> {
          Node node = new Node(label);
          waiting.add(() -> fill.accept(node));
          return node;
        });
  }

  private static String labelOf(Object value) {
    String name = nameOf(value.getClass());
    return ("AEIOU".indexOf(name.charAt(0)) < 0 ? "a " : "an ") + name;
  }

  private static String nameOf(Class<?> type) {
    return type.isHidden()
        ? "lambda"
        : type.isAnonymousClass() ? nameOf(type.getSuperclass()) : type.getSimpleName();
  }

  private void fill(Node node, Object value) {
    if (value.getClass().isArray()) {
      array(node, value);
      return;
    } else if (value instanceof Map<?, ?> map) {
      node.label = "a map of " + map.size();
      map.forEach((key, item) -> entry(node, key, item));
    } else if (value instanceof Collection<?> items) {
      boolean ordered = items instanceof List || (items instanceof Queue && !isHeap(items));
      node.label = (ordered ? "a list of " : "a set of ") + items.size();
      items.stream().map(this::nodeOf).forEach(ordered ? node::append : node.members::add);
    } else if (value instanceof Optional<?> optional) {
      node.put(".value", nodeOf(optional.orElse(null)));
    } else if (value instanceof AtomicReference<?> reference) {
      node.put(".value", nodeOf(reference.get()));
    } else if (value instanceof Map.Entry<?, ?> entry) {
      pair(node, entry.getKey(), entry.getValue());
    }
    Layout layout = Layout.of(value.getClass());
    if (layout.storage() != null) {
      stored(node, layout.storage(), value);
    }
    for (Field field : layout.fields()) {
      String step = "." + field.getName();
      String name = nameOf(value.getClass()) + step;
      if (!ignored.contains(name)
          && !ignored.contains(nameOf(field.getDeclaringClass()) + step)
          && (layout.storage() == null || !layout.storage().isLeftOver(field, value))) {
        // A field may hide a superclass's of the same name.
        node.parts.put(
            node.parts.containsKey(step) ? "." + name : step,
            new Node.Part(name, nodeOf(Layout.stateOf(field, value))));
      }
    }
  }

  /** A priority queue is iterated in an order that depends on how it was filled. */
  private static boolean isHeap(Collection<?> items) {
    return items instanceof PriorityQueue || items instanceof PriorityBlockingQueue;
  }

  private void array(Node node, Object array) {
    int length = Array.getLength(array);
    node.label = "an array of " + length;
    if (array instanceof Object[] items) {
      Stream.of(items).map(this::nodeOf).forEach(node::append);
    } else {
      node.primitives = Array.newInstance(array.getClass().getComponentType(), length);
      System.arraycopy(array, 0, node.primitives, 0, length);
    }
  }

  private void stored(Node node, Storage storage, Object owner) {
    node.label += " of " + storage.size(owner);
    for (List<@Nullable Object> slot : storage.slots(owner)) {
      if (slot.size() > 1 && storage.isHashed()) {
        entry(node, slot.get(0), slot.get(1));
      } else if (slot.size() > 1) {
        node.append(pair(new Node("an entry"), slot.get(0), slot.get(1)));
      } else if (storage.isHashed()) {
        node.members.add(nodeOf(slot.get(0)));
      } else {
        node.append(nodeOf(slot.get(0)));
      }
    }
  }

  private void entry(Node map, @Nullable Object key, @Nullable Object value) {
    if (key instanceof String || key instanceof Integer || key instanceof Enum) {
      map.put("[" + Leaves.textOf(key) + "]", nodeOf(value));
    } else {
      map.members.add(pair(new Node("an entry"), key, value));
    }
  }

  private Node pair(Node entry, @Nullable Object key, @Nullable Object value) {
    entry.put(".key", nodeOf(key));
    entry.put(".value", nodeOf(value));
    return entry;
  }
}
