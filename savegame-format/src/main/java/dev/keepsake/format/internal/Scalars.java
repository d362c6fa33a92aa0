package dev.keepsake.format.internal;

import dev.keepsake.format.SaveException;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Makes the numbers and strings of one block. */
final class Scalars<V> {
  /** How many different numbers a block shares among its own tables, if the save shares none. */
  static final int BLOCK_NUMBERS = 1024;

  private final GraphBuilder<V, ?> builder;
  private final byte[] bytes;
  private final SharedValues<V> numbers;
  private final @Nullable SharedValues<V> strings;
  private final PoolReader pool;
  private final V[] pooled;
  private int pooledCount;
  private final Iterator<V> longStrings;

  /**
   * Prepares to read a block.
   *
   * @param numbers those that all blocks share, if they do. Likewise {@code strings}
   * @param longStrings one for each use in this block
   */
  Scalars(
      BlockColumns block,
      GraphBuilder<V, ?> builder,
      @Nullable SharedValues<V> numbers,
      @Nullable SharedValues<V> strings,
      Iterator<V> longStrings) {
    this.builder = builder;
    this.numbers =
        numbers != null
            ? numbers
            : new SharedValues<>(builder, Math.min(BLOCK_NUMBERS, block.bytes.length));
    this.strings = strings;
    this.longStrings = longStrings;
    bytes = block.bytes;
    pool = new PoolReader(block);
    pooled = builder.array(block.strings());
  }

  V number(double number) {
    return numbers.number(number);
  }

  /** Strings are made as they are first used, so that each lies beside its table in memory. */
  V newString() {
    BlockReader.below(pooled.length, pooledCount, "string");
    pool.next();
    V string =
        strings == null
            ? builder.string(bytes, pool.start, pool.length)
            : strings.string(bytes, pool.start, pool.length);
    pooled[pooledCount++] = string;
    return string;
  }

  V earlierString(int position) {
    return pooled[BlockReader.below(pooledCount, position, "string")];
  }

  V longString() {
    if (!longStrings.hasNext()) {
      throw SaveException.damaged("a block gives an impossible long string");
    }
    return longStrings.next();
  }

  boolean isAtEnd() {
    return pool.isAtEnd();
  }
}
