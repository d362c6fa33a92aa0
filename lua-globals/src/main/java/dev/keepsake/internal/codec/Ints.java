package dev.keepsake.internal.codec;

import java.util.Arrays;

/** A growing list of unboxed ints. It is kept in chunks, so that growing copies nothing. */
final class Ints {
  private static final int CHUNK_BITS = 10;
  private static final int CHUNK = 1 << CHUNK_BITS;

  private int[][] chunks = new int[4][];
  private int[] last = {};
  private int size;

  void add(int value) {
    int at = size & (CHUNK - 1);
    if (at == 0) {
      grow();
    }
    last[at] = value;
    size++;
  }

  private void grow() {
    int chunk = size >>> CHUNK_BITS;
    if (chunk == chunks.length) {
      chunks = Arrays.copyOf(chunks, chunk * 2);
    }
    last = new int[CHUNK];
    chunks[chunk] = last;
  }

  int get(int position) {
    return chunks[position >>> CHUNK_BITS][position & (CHUNK - 1)];
  }

  int size() {
    return size;
  }
}
