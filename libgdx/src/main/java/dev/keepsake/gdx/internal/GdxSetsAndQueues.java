package dev.keepsake.gdx.internal;

import com.badlogic.gdx.utils.Bits;
import com.badlogic.gdx.utils.IntArray;
import com.badlogic.gdx.utils.IntSet;
import com.badlogic.gdx.utils.LongQueue;
import com.badlogic.gdx.utils.ObjectSet;
import com.badlogic.gdx.utils.OrderedSet;
import com.badlogic.gdx.utils.Queue;
import dev.keepsake.Mapping;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** libGDX's sets and queues. */
final class GdxSetsAndQueues {
  private GdxSetsAndQueues() {}

  static void addTo(GdxTypes types) {
    types.mapped(
        "ObjectSet",
        ObjectSet.class,
        GdxSetsAndQueues.<ObjectSet<Object>>ofObjects(
            ObjectSet::new, GdxSetsAndQueues::inAnyOrder));
    types.mapped(
        "OrderedSet",
        OrderedSet.class,
        GdxSetsAndQueues.<OrderedSet<Object>>ofObjects(OrderedSet::new, GdxSetsAndQueues::inOrder));
    types.mapped(
        "IntSet",
        IntSet.class,
        new Contents<>(
            IntSet::new, int[].class, GdxSetsAndQueues::sorted, IntSet::clear, IntSet::addAll));
    types.mapped(
        "Bits",
        Bits.class,
        new Contents<>(
            Bits::new,
            byte[].class,
            GdxSetsAndQueues::bytesOf,
            Bits::clear,
            (bits, bytes) -> BitSet.valueOf(bytes).stream().forEach(bits::set)));
    types.mapped(
        "Queue",
        Queue.class,
        new Contents<Queue<Object>, Object[]>(
            Queue::new,
            Object[].class,
            queue -> IntStream.range(0, queue.size).mapToObj(queue::get).toArray(),
            Queue::clear,
            (queue, items) -> Arrays.stream(items).forEach(queue::addLast)));
    types.mapped(
        "LongQueue",
        LongQueue.class,
        new Contents<LongQueue, long[]>(
            LongQueue::new,
            long[].class,
            queue -> IntStream.range(0, queue.size).mapToLong(queue::get).toArray(),
            LongQueue::clear,
            (queue, items) -> Arrays.stream(items).forEach(queue::addLast)));
  }

  private static <T extends ObjectSet<Object>> Mapping<T> ofObjects(
      Supplier<T> empty, Function<T, Set<Object>> copy) {
    return new Contents<>(
        empty, Set.class, copy, T::clear, (set, items) -> items.forEach(set::add));
  }

  private static Set<Object> inAnyOrder(ObjectSet<Object> set) {
    Set<Object> copy = new HashSet<>();
    new ObjectSet.ObjectSetIterator<>(set).forEach(copy::add);
    return copy;
  }

  private static Set<Object> inOrder(OrderedSet<Object> set) {
    Set<Object> copy = new LinkedHashSet<>();
    new OrderedSet.OrderedSetIterator<>(set).forEach(copy::add);
    return copy;
  }

  private static int[] sorted(IntSet set) {
    IntArray items = new IntSet.IntSetIterator(set).toArray();
    items.sort();
    return items.toArray();
  }

  private static byte[] bytesOf(Bits bits) {
    BitSet copy = new BitSet();
    IntStream.iterate(bits.nextSetBit(0), i -> i >= 0, i -> bits.nextSetBit(i + 1))
        .forEach(copy::set);
    return copy.toByteArray();
  }
}
