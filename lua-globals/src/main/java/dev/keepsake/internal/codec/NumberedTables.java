package dev.keepsake.internal.codec;

import java.util.Arrays;
import org.luaj.vm2.TableImage;

/**
 * The images of a snapshot, by table number. They are kept in small chunks: a store into one huge
 * array costs the collector several times as much, and the game is waiting.
 */
final class NumberedTables {
  private static final int CHUNK_BITS = 11;
  private static final int CHUNK = 1 << CHUNK_BITS;

  private TableImage[][] chunks = new TableImage[4][];
  private int count;

  int add(TableImage image) {
    int chunk = count >>> CHUNK_BITS;
    if ((count & (CHUNK - 1)) == 0) {
      if (chunk == chunks.length) {
        chunks = Arrays.copyOf(chunks, chunk * 2);
      }
      chunks[chunk] = new TableImage[CHUNK];
    }
    chunks[chunk][count & (CHUNK - 1)] = image;
    return count++;
  }

  TableImage get(int number) {
    return chunks[number >>> CHUNK_BITS][number & (CHUNK - 1)];
  }

  void set(int number, TableImage image) {
    chunks[number >>> CHUNK_BITS][number & (CHUNK - 1)] = image;
  }

  int count() {
    return count;
  }
}
