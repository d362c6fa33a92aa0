package dev.keepsake.format.internal;

import java.util.Arrays;

/** The distinct strings of one block, in the order of their first use. */
final class StringPool {
  final Column lengths = new Column();
  final Column bytes = new Column();

  /** A cell is 0, or a string's hash in the high half and its position plus one in the low. */
  private long[] cells = new long[256];

  private int[] ends = new int[129];
  private int count;

  /** Returns the string's position, or adds it and returns -1. */
  int intern(byte[] source, int offset, int length, int hash) {
    int mask = cells.length - 1;
    int cell = spread(hash) & mask;
    // Past a few collisions a string is written again, so that chosen hashes cost no more time.
    int probes = 0;
    for (; cells[cell] != 0 && probes < 32; cell = (cell + 1) & mask, probes++) {
      int end = (int) cells[cell];
      if ((int) (cells[cell] >> 32) == hash
          && Arrays.equals(
              bytes.array(), ends[end - 1], ends[end], source, offset, offset + length)) {
        return end - 1;
      }
    }
    lengths.varint(length);
    bytes.bytes(source, offset, length);
    ends[++count] = bytes.size();
    cells[cell] = (long) hash << 32 | count;
    if (count == ends.length - 1) {
      grow();
    }
    return -1;
  }

  private void grow() {
    long[] old = cells;
    cells = new long[old.length * 4];
    ends = Arrays.copyOf(ends, cells.length / 2 + 1);
    int mask = cells.length - 1;
    for (long entry : old) {
      if (entry != 0) {
        int cell = spread((int) (entry >> 32)) & mask;
        while (cells[cell] != 0) {
          cell = (cell + 1) & mask;
        }
        cells[cell] = entry;
      }
    }
  }

  private static int spread(int hash) {
    int mixed = hash * 0x9E3779B9;
    return mixed ^ (mixed >>> 15);
  }
}
