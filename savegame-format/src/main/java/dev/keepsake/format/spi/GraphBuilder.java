package dev.keepsake.format.spi;

import java.util.Arrays;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Makes the values that a body describes. Several threads call it at once, for different tables.
 *
 * @param <V> a value other than nil
 * @param <S> the keys of a table, in a form that tables with the same keys can share
 */
public interface GraphBuilder<V, S> {
  V bool(boolean value);

  V number(double value);

  /** Whether a value is that number. Here NaN is NaN. */
  boolean isNumber(V value, double number);

  /** The bytes are a whole block's. They never change, but a short string should not keep them. */
  V string(byte[] bytes, int offset, int length);

  /**
   * Whether the strings of a table with that metatable will be copied and let go, so that finding
   * equal ones in other blocks would save nothing that lasts.
   */
  default boolean copiesStrings(V metatable) {
    return false;
  }

  /** The table of that number, which may not be filled yet. */
  V table(int number);

  /** Stores the table of that number at a position. */
  default void storeTable(V[] values, int at, int number) {
    values[at] = table(number);
  }

  /** The manifest's object at that position. */
  V object(int position);

  V[] array(int length);

  /**
   * Stores {@code count} items from that position on: each of {@code scaled}, times the unit.
   *
   * @param shared gives a number's object
   */
  default void numbers(
      V[] items, int from, int[] scaled, int count, double unit, DoubleFunction<V> shared) {
    for (int i = 0; i < count; i++) {
      items[from + i] = shared.apply(scaled[i] * unit);
    }
  }

  /** Stores the item before that position so many times more. */
  default void repeat(V[] items, int from, int count) {
    Arrays.fill(items, from, from + count, items[from - 1]);
  }

  /** Called with no keys too. The reader has checked all about them but that none is repeated. */
  S shape(V[] keys);

  /**
   * Gives a table its contents, once. The arrays are the table's to keep.
   *
   * @param items the sequence, with {@code holes} nulls in it
   * @param values one for each key of {@code shape}
   * @param references whether a key, item or value is a table or an object
   */
  void fill(
      int table,
      @Nullable V metatable,
      V[] items,
      int holes,
      S shape,
      V[] values,
      boolean references);
}
