package dev.keepsake.format.spi;

import com.google.protobuf.CodedOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the sequences of one block. A long one is often a row of a map, in which an item is the
 * same as the one before, or a small step from it.
 *
 * @param <V> a value, or nil
 */
public final class SequenceWriter<V extends @Nullable Object> {
  /** What the caller knows of its values. */
  public interface Values<V extends @Nullable Object> {
    /** Writes the item at that position. */
    void write(V[] items, int position);

    /** Returns NaN for anything but a number. */
    double number(V value);

    /** Whether both are one boolean, number or string. */
    boolean same(V a, V b);
  }

  /** Takes the items that are not written one by one. */
  public interface Packed {
    /** The item before, so many times more. */
    void repeat(int times);

    /** Each of {@code scaled} over 2 to the {@code shift}, in steps of {@code width} bytes. */
    void steps(int[] scaled, int count, int shift, int width);
  }

  /** About what a stretch of steps costs before its first step. */
  public static final int STEPS_HEADER = 8;

  /** Fewer items than this are written one by one. */
  private static final int LONG = 16;

  /** Each stretch of so many items gets the encoding that suits it. */
  static final int STRETCH = 1024;

  private static final int SIGNIFICAND_BITS = 52;

  private final Packed out;
  private final Values<V> values;
  private double[] numbers = {};
  private int[] scaled = {};

  public SequenceWriter(Packed out, Values<V> values) {
    this.out = out;
    this.values = values;
  }

  public void write(V[] items, int length) {
    if (length < LONG) {
      for (int i = 0; i < length; i++) {
        values.write(items, i);
      }
      return;
    }
    if (numbers.length == 0) {
      numbers = new double[STRETCH];
      scaled = new int[STRETCH];
    }
    for (int from = 0, count; from < length; from += count) {
      count = Math.min(STRETCH, length - from);
      if (!(fetchNumbers(items, from, count) && writeSteps(count))) {
        writeRepeats(items, from, from + count);
      }
    }
  }

  private void writeRepeats(V[] items, int from, int to) {
    for (int i = from; i < to; ) {
      V item = items[i];
      values.write(items, i++);
      int end = i;
      while (end < to && values.same(item, items[end])) {
        end++;
      }
      if (end - i > 1) {
        out.repeat(end - i);
        i = end;
      }
    }
  }

  /**
   * Copies the items' numbers to an array, unless the first is no number. Each is an object, and a
   * loop that does nothing else lets their cache misses overlap.
   */
  private boolean fetchNumbers(V[] items, int from, int count) {
    if (Double.isNaN(values.number(items[from]))) {
      return false;
    }
    double[] fetched = numbers;
    for (int i = 0; i < count; i++) {
      fetched[i] = values.number(items[from + i]);
    }
    return true;
  }

  /** Writes the fetched items as steps, if they are numbers for which that is exact and shorter. */
  private boolean writeSteps(int count) {
    int shift = 0;
    int oneByOne = 0;
    double last = Double.NaN;
    for (int i = 0; i < count; i++) {
      double number = numbers[i];
      if (number != last) {
        if (number == (int) number) {
          oneByOne += CodedOutputStream.computeSInt32SizeNoTag((int) number);
        } else {
          oneByOne += number == (float) number ? Float.BYTES : Double.BYTES;
          shift = Math.max(shift, binaryPlaces(number));
          if (shift > BlockWriter.MAX_SHIFT || !(Math.abs(number) <= Integer.MAX_VALUE)) {
            return false;
          }
        }
        last = number;
      }
    }
    int widest = (oneByOne - STEPS_HEADER) / count;
    int width = widest > 0 ? scale(count, shift) : Integer.MAX_VALUE;
    if (width > widest) {
      return false;
    }
    out.steps(scaled, count, shift, width);
    return true;
  }

  /** How many binary digits the number has after the point. */
  private static int binaryPlaces(double number) {
    long significand = Double.doubleToRawLongBits(number) | 1L << SIGNIFICAND_BITS;
    return SIGNIFICAND_BITS - Long.numberOfTrailingZeros(significand) - Math.getExponent(number);
  }

  /** Makes the numbers whole. Returns the bytes that a step needs, or the largest int. */
  private int scale(int count, int shift) {
    double factor = 1L << shift;
    int bits = 0;
    for (int i = 0; i < count; i++) {
      double whole = numbers[i] * factor;
      scaled[i] = (int) whole;
      if (scaled[i] != whole) {
        return Integer.MAX_VALUE;
      }
      int step = i == 0 ? 0 : scaled[i] - scaled[i - 1];
      bits |= step ^ (step >> 31);
    }
    return (Integer.SIZE - Integer.numberOfLeadingZeros(bits)) / Byte.SIZE + 1;
  }
}
