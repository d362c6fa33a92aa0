package dev.keepsake.format.internal;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.internal.proto.Block;
import org.jspecify.annotations.Nullable;

/** Reads the items that a block holds as steps. Equal numbers mostly come out as one object. */
final class StepReader<V> {
  /** Steps are small, so the numbers that recur are near each other, and each finds a cell. */
  private static final int CELLS = 4096;

  private final GraphBuilder<V, ?> builder;
  private final byte[] bytes;
  private final ColumnReader stretches;
  private final ColumnReader steps;

  private final double[] recent;
  private final @Nullable V[] made;

  StepReader(BlockColumns block, GraphBuilder<V, ?> builder) {
    this.builder = builder;
    bytes = block.bytes;
    stretches = block.open(Block.STRETCHES_FIELD_NUMBER);
    steps = block.open(Block.STEPS_FIELD_NUMBER);
    recent = new double[Math.min(CELLS, Integer.highestOneBit(2 * steps.remaining() + 1))];
    made = builder.array(recent.length);
  }

  /** Reads a stretch into the items from that position on, and returns how many it holds. */
  int read(@Nullable V[] items, int from) {
    int count = stretches.signedVarint();
    int shift = stretches.signedVarint();
    int width = stretches.signedVarint();
    int scaled = stretches.signedVarint();
    if (count < 1
        || count > items.length - from
        || shift < 0
        || shift > BlockWriter.MAX_SHIFT
        || width < 1
        || width > Integer.BYTES
        || (long) count * width > steps.remaining()) {
      throw SaveException.damaged("a block gives an impossible stretch of steps");
    }
    double unit = 1.0 / (1L << shift);
    int at = steps.take(count * width);
    for (int i = from; i < from + count; i++, at += width) {
      int step = bytes[at];
      for (int next = 1; next < width; next++) {
        step = step << Byte.SIZE | (bytes[at + next] & 0xFF);
      }
      scaled += step;
      items[i] = number(scaled * unit, scaled & (recent.length - 1));
    }
    return count;
  }

  private V number(double number, int cell) {
    V value = made[cell];
    if (value == null || recent[cell] != number) {
      value = builder.number(number);
      made[cell] = value;
      recent[cell] = number;
    }
    return value;
  }

  boolean isAtEnd() {
    return stretches.isAtEnd() && steps.isAtEnd();
  }
}
