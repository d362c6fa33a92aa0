package dev.keepsake.format.spi;

import java.util.Arrays;

/** The distinct strings of one block, in the order of their first use. */
final class StringPool {
  /** The three columns of strings, of which either the first two or the last is empty. */
  record Columns(Column lengths, Column bytes, Column ended) {}

  private static final int MAX_PROBES = 64;

  /** Each string, and a zero. */
  private final Column bytes = new Column();

  /** A cell is 0, or a string's position plus one, with more of its hash in the bits above that. */
  private int[] cells = new int[256];

  private int[] hashes = new int[128];
  private int[] ends = new int[129];
  private int count;

  /** Returns the string's position, or adds it and returns -1. */
  int intern(byte[] source, int offset, int length, int hash) {
    int mask = cells.length - 1;
    int mixed = spread(hash);
    int cell = mixed & mask;
    // Past a few collisions a string is written again, so that chosen hashes cost no more time.
    for (int probes = 0; cells[cell] != 0 && probes < MAX_PROBES; probes++) {
      int end = cells[cell] & mask;
      if (((cells[cell] ^ mixed) & ~mask) == 0
          && Arrays.equals(
              bytes.array(), ends[end - 1], ends[end] - 1, source, offset, offset + length)) {
        return end - 1;
      }
      cell = (cell + 1) & mask;
    }
    bytes.bytes(source, offset, length);
    bytes.tag(0);
    hashes[count] = mixed;
    ends[++count] = bytes.size();
    cells[cell] = (mixed & ~mask) | count;
    if (count == hashes.length) {
      grow();
    }
    return -1;
  }

  int size() {
    return bytes.size();
  }

  /** A zero after each string compresses better than its length, but binary data may hold one. */
  Columns columns() {
    if (Zeros.count(bytes.array(), 0, bytes.size()) == count) {
      return new Columns(new Column(), new Column(), bytes);
    }
    Columns measured = new Columns(new Column(), new Column(), new Column());
    measured.bytes.reserve(bytes.size());
    for (int i = 0; i < count; i++) {
      int length = ends[i + 1] - 1 - ends[i];
      measured.lengths.varint(length);
      measured.bytes.bytes(bytes.array(), ends[i], length);
    }
    return measured;
  }

  private void grow() {
    cells = new int[cells.length * 2];
    hashes = Arrays.copyOf(hashes, cells.length / 2);
    ends = Arrays.copyOf(ends, hashes.length + 1);
    int mask = cells.length - 1;
    for (int i = 0; i < count; i++) {
      int cell = hashes[i] & mask;
      for (int probes = 0; cells[cell] != 0 && probes < MAX_PROBES; probes++) {
        cell = (cell + 1) & mask;
      }
      cells[cell] = (hashes[i] & ~mask) | (i + 1);
    }
  }

  private static int spread(int hash) {
    int mixed = hash * 0x9E3779B9;
    return mixed ^ (mixed >>> 15);
  }
}
