package dev.keepsake.format.spi;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.spi.proto.Block;
import dev.keepsake.format.spi.proto.Body;

/** A decompressed block, measured but not yet turned into values. */
final class BlockColumns {
  private static final int COLUMNS = Block.ENDED_STRINGS_FIELD_NUMBER;

  // Bytes of heap that each thing takes once loaded, with compressed pointers.
  private static final int TABLE = 64;
  private static final int ARRAY = 16;
  private static final int SLOT = 4;

  private static final int SHAPE = 72;
  private static final int KEY = 12;

  final byte[] bytes;
  private final int[] starts = new int[COLUMNS + 1];
  private final int[] sizes = new int[COLUMNS + 1];

  private int tables;

  private long packedItems;
  private long heap;

  BlockColumns(byte[] field) {
    bytes = field;
    ColumnReader in = new ColumnReader(field, 0, field.length);
    if (in.varint() != (Body.BLOCKS_FIELD_NUMBER << 3 | 2) || in.varint() != in.remaining()) {
      throw SaveException.damaged("a frame of its body is not one block");
    }
    for (int last = 0; !in.isAtEnd(); ) {
      int tag = in.varint();
      int column = tag >>> 3;
      if ((tag & 7) != 2 || column <= last || column > COLUMNS) {
        throw SaveException.damaged("a block has an unknown or misplaced column");
      }
      last = column;
      sizes[column] = in.varint();
      starts[column] = in.take(sizes[column]);
    }
    measure();
  }

  private void measure() {
    int values = size(Block.TAGS_FIELD_NUMBER);
    for (ColumnReader in = open(Block.SIZES_FIELD_NUMBER); !in.isAtEnd(); tables++) {
      heap += in.varint() == 0 ? 0 : ARRAY;
      int shape = in.varint();
      heap += shape == BlockWriter.NO_SHAPE ? 0 : ARRAY;
      if (shape == BlockWriter.NEW_SHAPE) {
        heap += SHAPE + KEY * Math.min(values, Integer.toUnsignedLong(in.varint()));
      }
    }
    if (tables == 0 || tables > values) {
      throw SaveException.damaged("a block claims more tables than it holds, or has none");
    }
    packedItems = size(Block.STEPS_FIELD_NUMBER);
    for (ColumnReader in = open(Block.REPEATS_FIELD_NUMBER); !in.isAtEnd(); ) {
      packedItems += Integer.toUnsignedLong(in.varint());
    }

    heap += (long) TABLE * tables + SLOT * (values + packedItems);
  }

  /** Adds the block's numbers and strings to the estimates, and returns how many strings it has. */
  int sample(Recurrence numbers, Recurrence texts) {
    for (ColumnReader in = open(Block.INTEGERS_FIELD_NUMBER); !in.isAtEnd(); ) {
      numbers.addNumber(in.signedVarint());
    }
    for (ColumnReader in = open(Block.FLOATS_FIELD_NUMBER); !in.isAtEnd(); ) {
      numbers.addNumber(in.float32());
    }
    for (ColumnReader in = open(Block.DOUBLES_FIELD_NUMBER); !in.isAtEnd(); ) {
      numbers.addNumber(in.float64());
    }
    for (StepReader in = new StepReader(this); in.hasNext(); ) {
      for (int i = 0, count = in.next(Integer.MAX_VALUE); i < count; i++) {
        numbers.addNumber(in.sums()[i] * in.unit());
      }
    }
    int strings = 0;
    ColumnReader measured = open(Block.STRING_BYTES_FIELD_NUMBER);
    for (ColumnReader in = open(Block.STRING_LENGTHS_FIELD_NUMBER); !in.isAtEnd(); strings++) {
      int length = BlockReader.below(measured.remaining() + 1, in.varint(), "string length");
      texts.addString(Hashes.of(bytes, measured.take(length), length), length);
    }
    int ended = start(Block.ENDED_STRINGS_FIELD_NUMBER);
    return strings
        + texts.addEndedStrings(bytes, ended, ended + size(Block.ENDED_STRINGS_FIELD_NUMBER));
  }

  /** How many of the block's values are long strings. */
  int longStrings() {
    int count = 0;
    for (int at = start(Block.TAGS_FIELD_NUMBER), end = at + size(Block.TAGS_FIELD_NUMBER);
        at < end;
        at++) {
      count += bytes[at] == Block.Tag.LONG_STRING_VALUE ? 1 : 0;
    }
    return count;
  }

  /** Whether the first table has a sequence of that length, and no field. */
  boolean startsWithList(int length) {
    ColumnReader in = open(Block.SIZES_FIELD_NUMBER);
    return in.varint() == length && in.varint() == BlockWriter.NO_SHAPE;
  }

  ColumnReader open(int column) {
    return new ColumnReader(bytes, starts[column], sizes[column]);
  }

  int start(int column) {
    return starts[column];
  }

  int size(int column) {
    return sizes[column];
  }

  int tables() {
    return tables;
  }

  /** At least as many as the items that are written as repeats or steps. */
  long packedItems() {
    return packedItems;
  }

  /** About how much heap the block's tables will take, without their numbers and strings. */
  long heap() {
    return heap;
  }
}
