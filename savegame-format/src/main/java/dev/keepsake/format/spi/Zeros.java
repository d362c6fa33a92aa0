package dev.keepsake.format.spi;

import java.util.Arrays;

/** Finds the zero bytes that end a block's strings, eight bytes at a time. */
final class Zeros {
  private static final long LOW_BITS = 0x7F7F7F7F7F7F7F7FL;

  private Zeros() {}

  /** The position of the first zero in a range, or its end. */
  static int first(byte[] bytes, int from, int to) {
    int at = from;
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      long zeros = zerosAt(bytes, at);
      if (zeros != 0) {
        return at + Long.numberOfTrailingZeros(zeros) / Byte.SIZE;
      }
    }
    while (at < to && bytes[at] != 0) {
      at++;
    }
    return at;
  }

  static int count(byte[] bytes, int from, int to) {
    int count = 0;
    int at = from;
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      count += Long.bitCount(zerosAt(bytes, at));
    }
    for (; at < to; at++) {
      count += bytes[at] == 0 ? 1 : 0;
    }
    return count;
  }

  /** The eight bytes at a position, with zeros for those from {@code to} on. */
  static long word(byte[] bytes, int at, int to) {
    return at <= to - Long.BYTES
        ? (long) Column.LONGS.get(bytes, at)
        : (long) Column.LONGS.get(Arrays.copyOf(Arrays.copyOfRange(bytes, at, to), Long.BYTES), 0);
  }

  private static long zerosAt(byte[] bytes, int at) {
    return in((long) Column.LONGS.get(bytes, at));
  }

  /** Has the top bit set in each of the eight bytes that is zero, and no other bit. */
  static long in(long word) {
    return ~(((word & LOW_BITS) + LOW_BITS) | word | LOW_BITS);
  }
}
