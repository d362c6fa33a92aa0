package dev.keepsake.format.spi;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.spi.proto.Block;

/** Reads the items that a block holds as steps. */
final class StepReader {
  private final byte[] bytes;
  private final ColumnReader stretches;
  private final ColumnReader steps;
  private int[] sums = {};
  private double unit;

  StepReader(BlockColumns block) {
    bytes = block.bytes;
    stretches = block.open(Block.STRETCHES_FIELD_NUMBER);
    steps = block.open(Block.STEPS_FIELD_NUMBER);
  }

  /** Each number of the latest stretch is one of these, times the {@link #unit}. */
  int[] sums() {
    return sums;
  }

  double unit() {
    return unit;
  }

  /** Reads a stretch of at most so many items, and returns how many it holds. */
  int next(int room) {
    int count = stretches.signedVarint();
    int shift = stretches.signedVarint();
    int width = stretches.signedVarint();
    int sum = stretches.signedVarint();
    if (count < 1
        || count > Math.min(SequenceWriter.STRETCH, room)
        || shift < 0
        || shift > BlockWriter.MAX_SHIFT
        || width < 1
        || width > Integer.BYTES
        || count * width > steps.remaining()) {
      throw SaveException.damaged("a block gives an impossible stretch of steps");
    }
    if (sums.length == 0) {
      sums = new int[SequenceWriter.STRETCH];
    }
    unit = 1.0 / (1L << shift);
    for (int i = 0, at = steps.take(count * width); i < count; i++, at += width) {
      sum += width == 1 ? bytes[at] : wideStep(at, width);
      sums[i] = sum;
    }

    return count;
  }

  private int wideStep(int at, int width) {
    int step = bytes[at];
    for (int next = 1; next < width; next++) {
      step = step << Byte.SIZE | (bytes[at + next] & 0xFF);
    }
    return step;
  }

  boolean hasNext() {
    return !stretches.isAtEnd();
  }

  boolean isAtEnd() {
    return stretches.isAtEnd() && steps.isAtEnd();
  }
}
