package dev.keepsake.qa.internal.objects;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The arrays of a collection that is none of the JDK's, such as libGDX's {@code Array} and {@code
 * ObjectMap}. Only the slots that are in use count. It is read from the fields, since iterating
 * such a collection changes it.
 *
 * @param arrays the items, or the keys and then the values
 * @param numbers by name, the fields that say which slots are in use
 */
record Storage(Class<?> level, List<Field> arrays, Map<String, Field> numbers) {
  private static final Set<String> HASHING = Set.of("loadFactor", "threshold", "mask", "shift");
  private static final Set<String> COUNTING =
      Set.of("size", "head", "tail", "capacity", "modCount");
  private static final Set<String> ADDING = Set.of("add", "addLast", "put");

  /** Returns null unless the class has a {@code size}, one or two arrays, and a way to add. */
  static @Nullable Storage find(Class<?> level, List<Field> fields) {
    List<Field> arrays = fields.stream().filter(each -> each.getType().isArray()).toList();
    Map<String, Field> numbers =
        fields.stream()
            .filter(each -> each.getType() == int.class || each.getType() == float.class)
            .filter(each -> HASHING.contains(each.getName()) || COUNTING.contains(each.getName()))
            .collect(Collectors.toMap(Field::getName, each -> each));
    boolean collects =
        Iterable.class.isAssignableFrom(level)
            || Stream.of(level.getDeclaredMethods())
                .anyMatch(each -> ADDING.contains(each.getName()));
    return collects && numbers.containsKey("size") && !arrays.isEmpty() && arrays.size() <= 2
        ? new Storage(level, arrays, numbers)
        : null;
  }

  /** Other arrays of the same library are spare ones, as in a {@code SnapshotArray}. */
  boolean accountsFor(Field field) {
    boolean ofLibrary = field.getDeclaringClass().getPackageName().equals(level.getPackageName());
    return numbers.containsValue(field)
        || (ofLibrary && field.getType().isArray() && field.getType() == arrays.get(0).getType())
        || arrays.contains(field);
  }

  boolean isHashed() {
    return !Collections.disjoint(numbers.keySet(), HASHING);
  }

  int size(Object owner) {
    return number("size", owner);
  }

  /** For each slot that is in use, what each array has there. */
  List<List<@Nullable Object>> slots(Object owner) {
    List<Object> all =
        arrays.stream().map(each -> Layout.valueOf(each, owner)).filter(Objects::nonNull).toList();
    int length = all.stream().mapToInt(Array::getLength).min().orElse(0);
    int head = number("head", owner);
    IntStream used =
        isHashed()
            ? IntStream.range(0, length).filter(slot -> isTaken(all.get(0), slot))
            : IntStream.range(0, Math.min(size(owner), length))
                .map(i -> Math.floorMod(head + i, length));
    return used.mapToObj(
            slot -> all.stream().<@Nullable Object>map(each -> Array.get(each, slot)).toList())
        .toList();
  }

  /** Among primitives, zero marks a free slot, and the key zero has fields of its own. */
  private static boolean isTaken(Object keys, int slot) {
    return keys instanceof Object[] objects
        ? objects[slot] != null
        : Array.getDouble(keys, slot) != 0;
  }

  /** Whether a field only has the value that the key zero had before it was removed. */
  boolean isLeftOver(Field field, Object owner) {
    return isHashed() && field.getName().equals("zeroValue") && slots(owner).size() == size(owner);
  }

  private int number(String name, Object owner) {
    Field field = numbers.get(name);
    return field != null && Layout.valueOf(field, owner) instanceof Number number
        ? number.intValue()
        : 0;
  }
}
