package dev.keepsake.format.spi;

import dev.keepsake.format.spi.proto.Block;

/** Finds a block's strings, in the order of their first use. */
final class PoolReader {
  private final ColumnReader lengths;
  private final ColumnReader measured;
  private final ColumnReader ended;

  /** Where in the block the latest string starts. */
  int start;

  int length;

  PoolReader(BlockColumns block) {
    lengths = block.open(Block.STRING_LENGTHS_FIELD_NUMBER);
    measured = block.open(Block.STRING_BYTES_FIELD_NUMBER);
    ended = block.open(Block.ENDED_STRINGS_FIELD_NUMBER);
  }

  void next() {
    if (lengths.isAtEnd()) {
      length = ended.untilZero();
      start = ended.take(length + 1);
    } else {
      length = BlockReader.below(measured.remaining() + 1, lengths.varint(), "string length");
      start = measured.take(length);
    }
  }

  boolean isAtEnd() {
    return lengths.isAtEnd() && measured.isAtEnd() && ended.isAtEnd();
  }
}
