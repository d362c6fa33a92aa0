package dev.keepsake.format.spi;

import java.util.Arrays;

/**
 * Gives equal numbers, or equal strings, one object. It may forget a value, which then gets a
 * second object. Threads can race to fill it: the values are immutable, and each find is checked.
 */
final class SharedValues<V> {
  /** Bytes of heap for each value that it has room for. */
  static final int BYTES_PER_VALUE = 10;

  /** The builders already share whole numbers from minus this to below this. */
  private static final int SMALL = 256;

  private static final int MAX_PROBES = 8;
  private static final int CHUNK_BITS = 14;
  private static final int CHUNK = 1 << CHUNK_BITS;

  private final GraphBuilder<V, ?> builder;

  /** The cells, in chunks. G1 would take one huge array for old, and track each value put in it. */
  private final Object[][] cells;

  /** For each cell, 0 if it is empty, or else a part of the hash of its value. */
  private final byte[] tags;

  private final int starts;

  SharedValues(GraphBuilder<V, ?> builder, long room) {
    this.builder = builder;
    starts = (int) Math.min(2 * room + 1, 1 << 30);
    tags = new byte[starts + MAX_PROBES];
    cells = new Object[(tags.length - 1) / CHUNK + 1][];
    Arrays.setAll(cells, i -> new Object[Math.min(CHUNK, tags.length - i * CHUNK)]);
  }

  /** Whether the number needs no object of its own. */
  static boolean isSmall(double number) {
    return number == (int) number && number >= -SMALL && number < SMALL;
  }

  V number(double number) {

    long hash = Hashes.of(number);
    int cell = start(hash);
    for (int end = cell + MAX_PROBES; cell < end && tags[cell] != 0; cell++) {
      V known = tags[cell] == tag(hash) ? at(cell) : null;
      if (known != null && builder.isNumber(known, number)) {
        return known;
      }
    }
    return keep(builder.number(number), hash, cell);
  }

  V string(byte[] bytes, int offset, int length) {
    V made = builder.string(bytes, offset, length);
    long hash = Hashes.of(bytes, offset, length);
    int cell = start(hash);
    for (int end = cell + MAX_PROBES; cell < end && tags[cell] != 0; cell++) {
      V known = tags[cell] == tag(hash) ? at(cell) : null;
      if (known != null && known.equals(made)) {
        return known;
      }
    }
    return keep(made, hash, cell);
  }

  /** Stores a value where the search for it ended, or if that found no room, over another. */
  private V keep(V value, long hash, int ended) {
    int cell = ended < start(hash) + MAX_PROBES ? ended : start(hash) + (((int) hash >> 16) & 7);
    cells[cell >>> CHUNK_BITS][cell & (CHUNK - 1)] = value;
    tags[cell] = tag(hash);
    return value;
  }

  @SuppressWarnings("unchecked") // Only keep fills the cells.
  private V at(int cell) {
    return (V) cells[cell >>> CHUNK_BITS][cell & (CHUNK - 1)];
  }

  private int start(long hash) {
    return (int) (((hash >>> 32) * starts) >>> 32);
  }

  private static byte tag(long hash) {
    return (byte) ((hash >> 8) | 1);
  }
}
