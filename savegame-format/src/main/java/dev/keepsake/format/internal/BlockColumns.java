package dev.keepsake.format.internal;

import com.google.protobuf.CodedInputStream;
import dev.keepsake.format.SaveException;
import dev.keepsake.format.internal.proto.Block;
import dev.keepsake.format.internal.proto.Body;
import java.io.IOException;

/** A decompressed block, measured but not yet turned into values. */
final class BlockColumns {
  private static final int COLUMNS = Block.ENDED_STRINGS_FIELD_NUMBER;

  // Bytes of heap that each thing takes once loaded, with compressed pointers.
  private static final int TABLE = 96;
  private static final int SLOT = 4;
  private static final int NUMBER = 24;
  private static final int STRING = 56;
  private static final int SHAPE = 112;
  private static final int KEY = 20;

  final byte[] bytes;
  private final int[] starts = new int[COLUMNS + 1];
  private final int[] sizes = new int[COLUMNS + 1];

  private int tables;
  private int strings;
  private long packedItems;
  private long heap;

  BlockColumns(byte[] field) throws IOException {
    bytes = field;
    CodedInputStream in = CodedInputStream.newInstance(field);
    if (in.readTag() != (Body.BLOCKS_FIELD_NUMBER << 3 | 2)
        || in.readRawVarint32() != field.length - in.getTotalBytesRead()) {
      throw SaveException.damaged("a frame of its body is not one block");
    }
    for (int last = 0; !in.isAtEnd(); ) {
      int tag = in.readTag();
      int column = tag >>> 3;
      if ((tag & 7) != 2 || column <= last || column > COLUMNS) {
        throw SaveException.damaged("a block has an unknown or misplaced column");
      }
      last = column;
      sizes[column] = in.readRawVarint32();
      starts[column] = in.getTotalBytesRead();
      in.skipRawBytes(sizes[column]);
    }
    measure();
  }

  private void measure() {
    int values = size(Block.TAGS_FIELD_NUMBER);
    for (ColumnReader in = open(Block.SIZES_FIELD_NUMBER); !in.isAtEnd(); tables++) {
      in.varint();
      if (in.varint() == BlockWriter.NEW_SHAPE) {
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
    long numbers =
        (long) continuations(Block.INTEGERS_FIELD_NUMBER)
            + size(Block.STEPS_FIELD_NUMBER)
            + size(Block.FLOATS_FIELD_NUMBER) / 4
            + size(Block.DOUBLES_FIELD_NUMBER) / 8;
    heap += (long) TABLE * tables + SLOT * (values + packedItems) + NUMBER * numbers;
    heap +=
        (long) STRING * strings
            + size(Block.STRING_BYTES_FIELD_NUMBER)
            + size(Block.ENDED_STRINGS_FIELD_NUMBER);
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

  /** About how much heap the block's values will take. */
  long heap() {
    return heap;
  }
}
