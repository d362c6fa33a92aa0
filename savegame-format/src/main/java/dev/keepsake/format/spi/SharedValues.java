package dev.keepsake.format.spi;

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

  private final GraphBuilder<V, ?> builder;
  private final V[] cells;

  /** For each cell, 0 if it is empty, or else a part of the hash of its value. */
  private final byte[] tags;

  private final int starts;

  SharedValues(GraphBuilder<V, ?> builder, long room) {
    this.builder = builder;
    starts = (int) Math.min(2 * room + 1, 1 << 30);
    cells = builder.array(starts + MAX_PROBES);
    tags = new byte[cells.length];
  }

  /** Whether the number needs no object of its own. */
  static boolean isSmall(double number) {
    return number == (int) number && number >= -SMALL && number < SMALL;
  }

  V number(double number) {

    long hash = Hashes.of(number);
    int cell = start(hash);
    for (int end = cell + MAX_PROBES; cell < end && tags[cell] != 0; cell++) {
      V known = tags[cell] == tag(hash) ? cells[cell] : null;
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
      V known = tags[cell] == tag(hash) ? cells[cell] : null;
      if (known != null && known.equals(made)) {
        return known;
      }
    }
    return keep(made, hash, cell);
  }

  /** Stores a value where the search for it ended, or if that found no room, over another. */
  private V keep(V value, long hash, int ended) {
    int cell = ended < start(hash) + MAX_PROBES ? ended : start(hash) + (((int) hash >> 16) & 7);
    cells[cell] = value;
    tags[cell] = tag(hash);
    return value;
  }

  private int start(long hash) {
    return (int) (((hash >>> 32) * starts) >>> 32);
  }

  private static byte tag(long hash) {
    return (byte) ((hash >> 8) | 1);
  }
}
