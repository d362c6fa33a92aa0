package dev.keepsake.gdx.internal;

import com.badlogic.gdx.utils.IdentityMap;
import com.badlogic.gdx.utils.IntFloatMap;
import com.badlogic.gdx.utils.IntIntMap;
import com.badlogic.gdx.utils.IntMap;
import com.badlogic.gdx.utils.LongMap;
import com.badlogic.gdx.utils.ObjectFloatMap;
import com.badlogic.gdx.utils.ObjectIntMap;
import com.badlogic.gdx.utils.ObjectLongMap;
import com.badlogic.gdx.utils.ObjectMap;
import com.badlogic.gdx.utils.OrderedMap;
import dev.keepsake.Mapping;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** libGDX's hash maps, each as the JDK's map that tells keys apart and orders them likewise. */
final class GdxMaps {
  private interface Put<T, K, V> {
    void put(T map, K key, V value);
  }

  private GdxMaps() {}

  static void addTo(GdxTypes types) {
    types.mapped(
        "ObjectMap",
        ObjectMap.class,
        GdxMaps.<ObjectMap<Object, Object>, Object, Object>of(
            ObjectMap::new,
            HashMap::new,
            (map, copy) ->
                new ObjectMap.Entries<>(map).forEach(each -> copy.put(each.key, each.value)),
            ObjectMap::clear,
            ObjectMap::put));
    types.mapped(
        "OrderedMap",
        OrderedMap.class,
        GdxMaps.<OrderedMap<Object, Object>, Object, Object>of(
            OrderedMap::new,
            LinkedHashMap::new,
            (map, copy) ->
                new OrderedMap.OrderedMapEntries<>(map)
                    .forEach(each -> copy.put(each.key, each.value)),
            OrderedMap::clear,
            OrderedMap::put));
    types.mapped(
        "IdentityMap",
        IdentityMap.class,
        GdxMaps.<IdentityMap<Object, Object>, Object, Object>of(
            IdentityMap::new,
            IdentityHashMap::new,
            (map, copy) ->
                new ObjectMap.Entries<>(map).forEach(each -> copy.put(each.key, each.value)),
            IdentityMap::clear,
            IdentityMap::put));
    types.mapped(
        "IntMap",
        IntMap.class,
        GdxMaps.<IntMap<Object>, Integer, Object>of(
            IntMap::new,
            HashMap::new,
            (map, copy) ->
                new IntMap.Entries<Object>(map).forEach(each -> copy.put(each.key, each.value)),
            IntMap::clear,
            IntMap::put));
    types.mapped(
        "LongMap",
        LongMap.class,
        GdxMaps.<LongMap<Object>, Long, Object>of(
            LongMap::new,
            HashMap::new,
            (map, copy) ->
                new LongMap.Entries<Object>(map).forEach(each -> copy.put(each.key, each.value)),
            LongMap::clear,
            LongMap::put));
    types.mapped(
        "IntIntMap",
        IntIntMap.class,
        GdxMaps.<IntIntMap, Integer, Integer>of(
            IntIntMap::new,
            HashMap::new,
            (map, copy) ->
                new IntIntMap.Entries(map).forEach(each -> copy.put(each.key, each.value)),
            IntIntMap::clear,
            IntIntMap::put));
    types.mapped(
        "IntFloatMap",
        IntFloatMap.class,
        GdxMaps.<IntFloatMap, Integer, Float>of(
            IntFloatMap::new,
            HashMap::new,
            (map, copy) ->
                new IntFloatMap.Entries(map).forEach(each -> copy.put(each.key, each.value)),
            IntFloatMap::clear,
            IntFloatMap::put));
    types.mapped(
        "ObjectIntMap",
        ObjectIntMap.class,
        GdxMaps.<ObjectIntMap<Object>, Object, Integer>of(
            ObjectIntMap::new,
            HashMap::new,
            (map, copy) ->
                new ObjectIntMap.Entries<>(map).forEach(each -> copy.put(each.key, each.value)),
            ObjectIntMap::clear,
            ObjectIntMap::put));
    types.mapped(
        "ObjectLongMap",
        ObjectLongMap.class,
        GdxMaps.<ObjectLongMap<Object>, Object, Long>of(
            ObjectLongMap::new,
            HashMap::new,
            (map, copy) ->
                new ObjectLongMap.Entries<>(map).forEach(each -> copy.put(each.key, each.value)),
            ObjectLongMap::clear,
            ObjectLongMap::put));
    types.mapped(
        "ObjectFloatMap",
        ObjectFloatMap.class,
        GdxMaps.<ObjectFloatMap<Object>, Object, Float>of(
            ObjectFloatMap::new,
            HashMap::new,
            (map, copy) ->
                new ObjectFloatMap.Entries<>(map).forEach(each -> copy.put(each.key, each.value)),
            ObjectFloatMap::clear,
            ObjectFloatMap::put));
  }

  private static <T, K, V> Mapping<T> of(
      Supplier<T> empty,
      Supplier<Map<K, V>> emptyCopy,
      BiConsumer<T, Map<K, V>> copyInto,
      Consumer<T> clear,
      Put<T, K, V> put) {
    return new Contents<T, Map<K, V>>(
        empty,
        Map.class,
        map -> {
          Map<K, V> copy = emptyCopy.get();
          copyInto.accept(map, copy);
          return copy;
        },
        clear,
        (map, entries) -> entries.forEach((key, value) -> put.put(map, key, value)));
  }
}
