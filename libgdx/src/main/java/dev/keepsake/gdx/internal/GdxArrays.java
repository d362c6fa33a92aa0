package dev.keepsake.gdx.internal;

import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.ArrayMap;
import com.badlogic.gdx.utils.BooleanArray;
import com.badlogic.gdx.utils.ByteArray;
import com.badlogic.gdx.utils.CharArray;
import com.badlogic.gdx.utils.DelayedRemovalArray;
import com.badlogic.gdx.utils.FloatArray;
import com.badlogic.gdx.utils.IntArray;
import com.badlogic.gdx.utils.LongArray;
import com.badlogic.gdx.utils.ShortArray;
import com.badlogic.gdx.utils.SnapshotArray;
import dev.keepsake.Mapping;
import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** libGDX's arrays, without their spare room. */
final class GdxArrays {
  private static final int SPARE_ROOM = 16;

  private GdxArrays() {}

  static void addTo(GdxTypes types) {
    types.mapped("Array", Array.class, GdxArrays.<Array<Object>>ofObjects(Array::new));
    types.mapped(
        "SnapshotArray",
        SnapshotArray.class,
        GdxArrays.<SnapshotArray<Object>>ofObjects(SnapshotArray::new));
    types.mapped(
        "DelayedRemovalArray",
        DelayedRemovalArray.class,
        GdxArrays.<DelayedRemovalArray<Object>>ofObjects(DelayedRemovalArray::new));
    types.mapped("ArrayMap", ArrayMap.class, new Pairs());
    types.mapped(
        "IntArray",
        IntArray.class,
        Sequence.of(
            IntArray::new,
            it -> it.ordered,
            int[].class,
            IntArray::toArray,
            IntArray::clear,
            IntArray::addAll));
    types.mapped(
        "LongArray",
        LongArray.class,
        Sequence.of(
            LongArray::new,
            it -> it.ordered,
            long[].class,
            LongArray::toArray,
            LongArray::clear,
            LongArray::addAll));
    types.mapped(
        "FloatArray",
        FloatArray.class,
        Sequence.of(
            FloatArray::new,
            it -> it.ordered,
            float[].class,
            FloatArray::toArray,
            FloatArray::clear,
            FloatArray::addAll));
    types.mapped(
        "BooleanArray",
        BooleanArray.class,
        Sequence.of(
            BooleanArray::new,
            it -> it.ordered,
            boolean[].class,
            BooleanArray::toArray,
            BooleanArray::clear,
            BooleanArray::addAll));
    types.mapped(
        "ByteArray",
        ByteArray.class,
        Sequence.of(
            ByteArray::new,
            it -> it.ordered,
            byte[].class,
            ByteArray::toArray,
            ByteArray::clear,
            ByteArray::addAll));
    types.mapped(
        "ShortArray",
        ShortArray.class,
        Sequence.of(
            ShortArray::new,
            it -> it.ordered,
            short[].class,
            ShortArray::toArray,
            ShortArray::clear,
            ShortArray::addAll));
    types.mapped(
        "CharArray",
        CharArray.class,
        Sequence.of(
            CharArray::new,
            it -> it.ordered,
            char[].class,
            CharArray::toArray,
            CharArray::clear,
            CharArray::addAll));
  }

  private static <T extends Array<Object>> Mapping<T> ofObjects(
      BiFunction<Boolean, Integer, T> empty) {
    return Sequence.of(
        empty,
        it -> it.ordered,
        Object[].class,
        it -> Arrays.copyOf(it.items, it.size),
        Array::clear,
        (it, items) -> {
          it.items = backing(items);
          it.size = items.length;
        });
  }

  /** A copy of the same class, since a game may read {@code items} as a {@code Ship[]}. */
  private static Object[] backing(Object[] items) {
    return Arrays.copyOf(items, Math.max(items.length, SPARE_ROOM));
  }

  /** Its contents, and whether a removal keeps their order. */
  private record Sequence<T>(
      BiFunction<Boolean, Integer, T> empty, Predicate<T> isOrdered, Mapping<T> contents)
      implements Mapping<T> {
    static <T, C> Sequence<T> of(
        BiFunction<Boolean, Integer, T> empty,
        Predicate<T> isOrdered,
        Class<C> copyType,
        Function<T, C> copy,
        Consumer<T> clear,
        BiConsumer<T, C> addAll) {
      return new Sequence<>(
          empty,
          isOrdered,
          new Contents<>(() -> empty.apply(true, SPARE_ROOM), copyType, copy, clear, addAll));
    }

    @Override
    public void save(T array, BiConsumer<String, @Nullable Object> field) {
      contents.save(array, field);
      field.accept("ordered", isOrdered.test(array));
    }

    @Override
    public T create(Fields saved) {
      return empty.apply(saved.get("ordered", Boolean.class), SPARE_ROOM);
    }

    @Override
    public void fill(T array, Fields saved) {
      contents.fill(array, saved);
    }
  }

  /** An {@code ArrayMap} is two arrays side by side, and may have a key twice. */
  private static final class Pairs implements Mapping<ArrayMap<Object, Object>> {
    @Override
    public void save(ArrayMap<Object, Object> map, BiConsumer<String, @Nullable Object> field) {
      field.accept("keys", Arrays.copyOf(map.keys, map.size));
      field.accept("values", Arrays.copyOf(map.values, map.size));
      field.accept("ordered", map.ordered);
    }

    @Override
    public ArrayMap<Object, Object> create(Fields saved) {
      return new ArrayMap<>();
    }

    @Override
    public void fill(ArrayMap<Object, Object> map, Fields saved) {
      Object[] keys = saved.get("keys", Object[].class);
      Object[] values = saved.get("values", Object[].class);
      if (keys.length != values.length) {
        throw new IllegalArgumentException("its keys and values differ in number");
      }
      map.ordered = saved.get("ordered", Boolean.class);
      map.keys = backing(keys);
      map.values = backing(values);
      map.size = keys.length;
    }
  }
}
