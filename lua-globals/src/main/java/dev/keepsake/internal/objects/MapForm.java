package dev.keepsake.internal.objects;

import com.fasterxml.jackson.databind.JavaType;
import dev.keepsake.runtime.References;
import dev.keepsake.values.Writer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.TableImage;

/** A map, saved as a table with its keys. */
final class MapForm extends ContainerForm {
  private final @Nullable Function<Map<@Nullable Object, @Nullable Object>, Object> whole;

  MapForm(
      String name,
      Registry registry,
      @Nullable Maker maker,
      @Nullable Function<Map<@Nullable Object, @Nullable Object>, Object> whole) {
    super(name, registry, maker);
    this.whole = whole;
  }

  @Override
  void write(Object object, LuaTable table, Writer writer) {
    Map<?, ?> map = (Map<?, ?>) object;
    if (map instanceof LinkedHashMap<?, ?> linked && followsAccess(linked.clone())) {
      throw new Misfit(
          "it is a LinkedHashMap in the order of access",
          "Use the order of insertion, or make the field transient.");
    }
    Class<?> keys =
        map instanceof EnumMap<?, ?> byEnum ? enumOf(byEnum) : commonClass(map.keySet().toArray());
    Class<?> values = commonClass(map.values().toArray());
    List<Map.Entry<?, ?>> entries = new ArrayList<>(map.entrySet());
    if (needsSorting(map, keys)) {
      entries.sort((a, b) -> compare(a.getKey(), b.getKey()));
    }
    List<LuaValue> all = new ArrayList<>(2 * entries.size());
    for (Map.Entry<?, ?> entry : entries) {
      all.add(keyFor(entry.getKey(), keys, map instanceof LinkedHashMap, writer));
      all.add(writer.write(entry.getValue(), values));
    }
    if (map instanceof SortedMap<?, ?> sorted && sorted.comparator() != null) {
      all.addAll(List.of(ORDER, writer.write(sorted.comparator(), Object.class)));
    }
    if (!fillTable(table, markFor(keys, values), all)) {
      throw new Misfit(
          "two keys of the map are one value to Lua",
          "Use keys that differ by more than their identity.");
    }
  }

  /** A table would put the keys from 1 up first, and cannot have NaN. */
  private LuaValue keyFor(@Nullable Object key, Class<?> keys, boolean ordered, Writer writer) {
    LuaValue plain = writer.write(key, keys);
    if (key == null
        || !(plain instanceof LuaNumber)
        || !(ordered || Double.isNaN(plain.todouble()))) {
      return plain;
    }
    return keys == key.getClass()
        ? LuaValue.valueOf(key.toString())
        : Objects.requireNonNull(new Values(registry, null).markOf(key));
  }

  @SuppressWarnings("unchecked") // The copy is thrown away.
  private static boolean followsAccess(Object copy) {
    Map<Object, Object> probe = (Map<Object, Object>) copy;
    probe.clear();
    List.of(0, 1, 0).forEach(key -> probe.put(key, key));
    return probe.keySet().iterator().next().equals(1);
  }

  /** An empty one tells its enum only by the keys that it takes. */
  @SuppressWarnings("unchecked") // The copy is thrown away.
  private Class<?> enumOf(EnumMap<?, ?> map) {
    if (!map.isEmpty()) {
      return map.keySet().iterator().next().getDeclaringClass();
    }
    for (Class<?> type : registry.enums()) {
      try {
        ((Map<Object, Object>) map.clone()).put(type.getEnumConstants()[0], type);
        return type;
      } catch (ClassCastException | IndexOutOfBoundsException another) {
        // The next may be the one.
      }
    }
    throw new Misfit(
        "the enum of this EnumMap is not savable", "Register it on the builder, with savable.");
  }

  private JavaType keyType(TableImage saved, JavaType expected) {
    return typeFor(JavaMark.on(saved).saved().getKeys(), expected.getKeyType());
  }

  /** Reads all before it puts any, so that a map is never left half filled. */
  private void read(
      TableImage saved,
      JavaType expected,
      Reader reader,
      Map<@Nullable Object, @Nullable Object> map) {
    String savedKeys = JavaMark.on(saved).saved().getKeys();
    JavaType keys = keyType(saved, expected);
    JavaType values = typeFor(JavaMark.on(saved).saved().getItems(), expected.getContentType());
    Scalar number =
        savedKeys.startsWith("java.lang.")
            ? registry.scalarOf(registry.classNamed(savedKeys))
            : null;
    List<@Nullable Object> all = new ArrayList<>();
    saved.forEach(
        (key, value) -> {
          int field = all.size() / 2 + 1 - saved.length();
          if (key != ORDER) {
            boolean spelled = key instanceof LuaString && number != null && number.isNumber();
            all.add(
                reader.read(
                    spelled ? JavaMark.value(savedKeys, key.tojstring()) : key,
                    keys,
                    Misfit.placeOf(References.Kind.KEY, key, field)));
            all.add(reader.read(value, values, Misfit.placeOf(References.Kind.VALUE, key, field)));
          }
        });
    map.clear();
    for (int i = 0; i < all.size(); i += 2) {
      map.put(all.get(i), all.get(i + 1));
    }
    if (2 * map.size() != all.size()) {
      throw new Misfit(
          "the map cannot tell its keys apart",
          "Check their equals and hashCode, which must not use transient fields.");
    }
  }

  @Override
  Object create(TableImage saved, JavaType expected, Reader reader) {
    if (maker != null) {
      return makeEmpty(maker, saved, keyType(saved, expected), reader);
    }
    Map<@Nullable Object, @Nullable Object> entries = new HashMap<>();
    read(saved, expected, reader, entries);
    return Objects.requireNonNull(whole).apply(entries);
  }

  @Override
  @SuppressWarnings("unchecked") // Each entry is checked against the declared type.
  void fill(Object object, TableImage saved, JavaType expected, Reader reader) {
    Map<@Nullable Object, @Nullable Object> map = (Map<@Nullable Object, @Nullable Object>) object;
    if (maker != null) {
      read(saved, expected, reader, map);
    } else if (!map.keySet().stream().allMatch(map::containsKey)) {
      throw new Misfit(
          "the map cannot find its keys, whose hash codes depend on it", "Use a HashMap.");
    }
  }

  @Override
  boolean arranges(TableImage saved) {
    return saved.mayHoldReferences()
        && !saved.layout().isShared()
        && Stream.of(saved.liveKeys()).anyMatch(key -> JavaMark.on(key) != null);
  }
}
