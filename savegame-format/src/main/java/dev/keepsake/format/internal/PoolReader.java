package dev.keepsake.format.internal;

import dev.keepsake.format.internal.proto.Block;

/** Makes a block's strings as they are first used, so that each lies beside its table in memory. */
final class PoolReader<V> {
  private final GraphBuilder<V, ?> builder;
  private final byte[] bytes;
  private final ColumnReader lengths;
  private final ColumnReader measured;
  private final ColumnReader ended;

  private final V[] pool;
  private int count;

  PoolReader(BlockColumns block, GraphBuilder<V, ?> builder) {
    this.builder = builder;
    bytes = block.bytes;
    lengths = block.open(Block.STRING_LENGTHS_FIELD_NUMBER);
    measured = block.open(Block.STRING_BYTES_FIELD_NUMBER);
    ended = block.open(Block.ENDED_STRINGS_FIELD_NUMBER);
    pool = builder.array(block.strings());
  }

  V next() {
    BlockReader.below(pool.length, count, "string");
    int length;
    int start;
    if (lengths.isAtEnd()) {
      length = ended.untilZero();
      start = ended.take(length + 1);
    } else {
      length = BlockReader.below(measured.remaining() + 1, lengths.varint(), "string length");
      start = measured.take(length);
    }
    V string = builder.string(bytes, start, length);
    pool[count++] = string;
    return string;
  }

  V earlier(int position) {
    return pool[BlockReader.below(count, position, "string")];
  }

  boolean isAtEnd() {
    return lengths.isAtEnd() && measured.isAtEnd() && ended.isAtEnd();
  }
}
