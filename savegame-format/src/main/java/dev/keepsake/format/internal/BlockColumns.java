package dev.keepsake.format.internal;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.internal.proto.Block;
import dev.keepsake.format.internal.proto.Body;

/** A decompressed block, measured but not yet turned into values. */
final class BlockColumns {
  private static final int COLUMNS = Block.ENDED_STRINGS_FIELD_NUMBER;

  // Bytes of heap that each thing takes once loaded, with compressed pointers.
  private static final int TABLE = 64;
  private static final int ARRAY = 16;
  private static final int SLOT = 4;
  private static final int NUMBER = 24;
  private static final int STRING = 52;
  private static final int SHAPE = 72;
  private static final int KEY = 12;

  final byte[] bytes;
  private final int[] starts = new int[COLUMNS + 1];
  private final int[] sizes = new int[COLUMNS + 1];

  private int tables;
  private int strings;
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
    strings =
        size(Block.STRING_LENGTHS_FIELD_NUMBER) - continuations(Block.STRING_LENGTHS_FIELD_NUMBER);
    int ended = start(Block.ENDED_STRINGS_FIELD_NUMBER);
    strings += Zeros.count(bytes, ended, ended + size(Block.ENDED_STRINGS_FIELD_NUMBER));
    heap += (long) TABLE * tables + SLOT * (values + packedItems);
  }

  /** Adds the block's numbers and strings to the estimates of the whole save. */
  void sample(Recurrence numbers, Recurrence texts) {
    for (ColumnReader in = open(Block.INTEGERS_FIELD_NUMBER); !in.isAtEnd(); ) {
      sample(numbers, in.signedVarint());
    }
    for (ColumnReader in = open(Block.FLOATS_FIELD_NUMBER); !in.isAtEnd(); ) {
      sample(numbers, in.float32());
    }
    for (ColumnReader in = open(Block.DOUBLES_FIELD_NUMBER); !in.isAtEnd(); ) {
      sample(numbers, in.float64());
    }
    for (StepReader in = new StepReader(this); in.hasNext(); ) {
      for (int i = 0, count = in.next(Integer.MAX_VALUE); i < count; i++) {
        sample(numbers, in.numbers()[i]);
      }
    }
    PoolReader pool = new PoolReader(this);
    for (int i = 0; i < strings; i++) {
      pool.next();
      texts.add(Hashes.of(bytes, pool.start, pool.length), STRING + pool.length);
    }
  }

  private static void sample(Recurrence numbers, double number) {
    if (!SharedValues.isSmall(number)) {
      numbers.add(Hashes.of(number), NUMBER);
    }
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

  /** How many bytes of a varint column are not the last of their number. */
  private int continuations(int column) {
    int count = 0;
    for (int at = starts[column], end = at + sizes[column]; at < end; at++) {
      count += bytes[at] >>> 31;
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

  int strings() {
    return strings;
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
