package dev.keepsake.internal.objects;

import com.fasterxml.jackson.databind.JavaType;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.TableImage;

/** What collections and maps have in common: the class of what they hold, and their order. */
abstract class ContainerForm extends Form {
  /** Makes an empty one. */
  interface Maker {
    Object make(Class<?> keys, @Nullable Comparator<Object> order);
  }

  /** The key of a sorted one's comparator, which no map has. */
  static final JavaMark ORDER = JavaMark.value("java.comparator", "");

  private static final JavaType COMPARATOR = typeOf(Comparator.class);

  final Registry registry;

  /** Null for an immutable container, which is created with its contents. */
  final @Nullable Maker maker;

  /** The marks that have been needed, by the classes of the keys and of the values. */
  private final Map<List<Class<?>>, JavaMark> marks = new ConcurrentHashMap<>();

  private final JavaMark plain;

  ContainerForm(String name, Registry registry, @Nullable Maker maker) {
    super(name);
    this.registry = registry;
    this.maker = maker;
    plain = JavaMark.object(name, "", "");
  }

  JavaMark markFor(Class<?> keys, Class<?> items) {
    return keys == Object.class && items == Object.class
        ? plain
        : marks.computeIfAbsent(
            List.of(keys, items), unused -> JavaMark.object(name, nameOf(keys), nameOf(items)));
  }

  private String nameOf(Class<?> type) {
    return type == Object.class ? "" : registry.nameOf(type);
  }

  /** The class of plain values that all of these have, so that each need not say it; or Object. */
  Class<?> commonClass(@Nullable Object[] values) {
    Class<?> common = null;
    for (Object value : values) {
      if (value != null) {
        Class<?> type = value instanceof LuaValue ? LuaValue.class : Values.classOf(value);
        if (common == null
            ? type != LuaValue.class && registry.scalarOf(type) == null
            : type != common) {
          return Object.class;
        }
        common = type;
      }
    }
    return common == null ? Object.class : common;
  }

  /** The type to read with: the declared one if it says enough, or else the one that was saved. */
  JavaType typeFor(String saved, @Nullable JavaType declared) {
    JavaType type = orAny(declared);
    if (saved.isEmpty() || registry.scalarOf(type.getRawClass()) != null) {
      return type;
    }
    Class<?> named = registry.classNamed(saved);
    if (named.isAssignableFrom(type.getRawClass())) {
      return type;
    } else if (!type.getRawClass().isAssignableFrom(named)) {
      throw Values.misfit("items of " + named.getSimpleName(), type);
    }
    return typeOf(named);
  }

  /**
   * An order that follows hash codes differs between runs. Where it can, a save has one that does
   * not.
   */
  static boolean needsSorting(Object container, Class<?> keys) {
    return Comparable.class.isAssignableFrom(keys)
        && !(container instanceof LinkedHashSet
            || container instanceof LinkedHashMap
            || container instanceof SortedSet
            || container instanceof SortedMap)
        && (container instanceof Set || container instanceof Map);
  }

  @SuppressWarnings("unchecked") // needsSorting has checked that.
  static int compare(@Nullable Object a, @Nullable Object b) {
    return a == null || b == null
        ? Boolean.compare(a != null, b != null)
        : ((Comparable<Object>) a).compareTo(b);
  }

  @SuppressWarnings("unchecked") // One for other objects fails when the container is filled.
  Object makeEmpty(Maker make, TableImage saved, JavaType keys, Reader reader) {
    LuaValue order = saved.fields() == 0 ? LuaValue.NIL : saved.get(ORDER);
    return make.make(
        keys.getRawClass(),
        order.isnil() ? null : (Comparator<Object>) reader.read(order, COMPARATOR, LuaValue.NIL));
  }

  @Override
  boolean takesContents() {
    return maker == null;
  }

  @Override
  boolean isFillable() {
    return maker != null;
  }
}
