package dev.keepsake.qa.internal.objects;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonIgnoreType;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which fields of a class hold its state.
 *
 * @param fields those of its superclasses first, less those of the storage
 * @param storage where it keeps its items, if it is a collection of its own making
 */
record Layout(List<Field> fields, @Nullable Storage storage) {
  private static final ClassValue<Layout> ALL =
      new ClassValue<>() {
        @Override
        protected Layout computeValue(Class<?> type) {
          return read(type);
        }
      };

  static Layout of(Class<?> type) {
    return ALL.get(type);
  }

  private static Layout read(Class<?> type) {
    List<Class<?>> levels = new ArrayList<>();
    Class<?> closed = type;
    for (; !Leaves.isClosed(closed); closed = closed.getSuperclass()) {
      levels.add(0, closed);
    }
    boolean iterated = Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
    if (iterated && (closed == Object.class || Modifier.isAbstract(closed.getModifiers()))) {
      // Its fields are how it stores what iteration gives.
      return new Layout(List.of(), null);
    }
    List<Field> fields = new ArrayList<>();
    Storage storage = null;
    for (Class<?> level : levels) {
      List<Field> own = declared(level);
      storage = storage == null ? Storage.find(level, own) : storage;
      for (Field field : own) {
        if (isState(field, type) && (storage == null || !storage.accountsFor(field))) {
          fields.add(field);
        }
      }
    }
    return new Layout(fields, storage);
  }

  private static List<Field> declared(Class<?> level) {
    return Stream.of(level.getDeclaredFields())
        .filter(field -> !Modifier.isStatic(field.getModifiers()) && field.trySetAccessible())
        .toList();
  }

  private static boolean isState(Field field, Class<?> owner) {
    Class<?> type = field.getType();
    JsonIgnoreProperties listed = owner.getAnnotation(JsonIgnoreProperties.class);
    boolean cachedIterator =
        Iterator.class.isAssignableFrom(type)
            || (!type.isInterface() && type.getSimpleName().endsWith("Iterable"));
    return !(field.isSynthetic()
        || Modifier.isTransient(field.getModifiers())
        || cachedIterator
        || isIgnored(field)
        || type.isAnnotationPresent(JsonIgnoreType.class)
        || (listed != null && List.of(listed.value()).contains(field.getName()))
        || Stream.of(field.getDeclaringClass().getDeclaredMethods())
            .anyMatch(method -> isIgnored(method) && isAccessor(method, field)));
  }

  private static boolean isIgnored(AnnotatedElement member) {
    JsonIgnore mark = member.getAnnotation(JsonIgnore.class);
    return mark != null && mark.value();
  }

  private static boolean isAccessor(Method method, Field field) {
    return method.getName().matches("(?i)(get|is|set)?" + Pattern.quote(field.getName()));
  }

  /** A field's value, less the spare words of libGDX's {@code Bits}. */
  static @Nullable Object stateOf(Field field, Object owner) {
    Object value = valueOf(field, owner);
    return value instanceof long[] words
            && field.getDeclaringClass().getName().equals("com.badlogic.gdx.utils.Bits")
        ? BitSet.valueOf(words)
        : value;
  }

  static @Nullable Object valueOf(Field field, Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
