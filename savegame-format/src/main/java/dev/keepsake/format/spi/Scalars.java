package dev.keepsake.format.spi;

import dev.keepsake.format.SaveException;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Makes the numbers and strings of one block. */
final class Scalars<V> {
  /** How many different numbers a block is sure to share among its own tables. */
  static final int BLOCK_NUMBERS = 128;

  private static final int RECENT_NUMBERS = 16 * BLOCK_NUMBERS;
  private static final int GOLDEN_RATIO = 0x9E3779B9;

  private final GraphBuilder<V, ?> builder;
  private final byte[] bytes;
  private final @Nullable SharedValues<V> numbers;

  /** The latest two numbers for each hash, and their bits. */
  private final V[] recent;

  private final long[] recentBits;
  private int stored;

  /**
   * The numbers since one was last found. After a long run, such as of positions, only a sample is
   * looked for.
   */
  private int misses;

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
      int stringCount,
      GraphBuilder<V, ?> builder,
      @Nullable SharedValues<V> numbers,
      @Nullable SharedValues<V> strings,
      Iterator<V> longStrings) {
    this.builder = builder;
    this.numbers = numbers;

    recent = builder.array(Math.min(RECENT_NUMBERS, Integer.highestOneBit(block.bytes.length)));
    recentBits = new long[recent.length];
    this.strings = strings;
    this.longStrings = longStrings;
    bytes = block.bytes;
    pool = new PoolReader(block);
    pooled = builder.array(stringCount);
  }

  V number(double number) {
    if (SharedValues.isSmall(number)) {
      return builder.number(number);
    } else if (numbers != null) {
      return numbers.number(number);
    }
    return misses++ < 2 * BLOCK_NUMBERS || isSampled(misses)
        ? recent(number)
        : builder.number(number);
  }

  /** One count in sixteen, with no period that a record's fields could fall in with. */
  private static boolean isSampled(int count) {
    return (count * GOLDEN_RATIO) >>> 28 == 0;
  }

  private V recent(double number) {
    long bits = Double.doubleToRawLongBits(number);
    int at = (int) (Hashes.of(number) >>> 32) & (recent.length - 2);
    if (recentBits[at] == bits || recentBits[at + 1] == bits) {
      misses = 0;
      return recent[recentBits[at] == bits ? at : at + 1];
    }
    at += stored++ & 1;
    V made = builder.number(number);
    recentBits[at] = bits;
    recent[at] = made;
    return made;
  }

  /** Strings are made as they are first used, so that each lies beside its table in memory. */
  V newString(boolean copied) {
    BlockReader.below(pooled.length, pooledCount, "string");
    pool.next();
    V string =
        strings == null || copied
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
