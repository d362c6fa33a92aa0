package org.luaj.vm2;

import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * Copies that tables have left in a {@link Moment}. One thread at a time adds to it, and any may
 * read. A table remembers its latest place, so that the game neither hashes it nor takes a lock.
 */
@NullMarked
final class LeftImages {
  private static final int CHUNK_BITS = 9;
  private static final int CHUNK = 1 << CHUNK_BITS;

  /** Small arrays, since a store into one huge array costs the collector several times as much. */
  private volatile TableImage[][] chunks = new TableImage[1][];

  private int count;

  /**
   * An index of the first {@code indexedCount} copies. It finds a table whose remembered place has
   * since been overwritten by another game's moment.
   */
  private final Map<LuaTable, TableImage> indexed = new IdentityHashMap<>(0);

  private int indexedCount;

  void add(TableImage image) {
    int at = count >>> CHUNK_BITS;
    if (at == chunks.length) {
      chunks = Arrays.copyOf(chunks, 2 * at);
    }
    TableImage[] chunk = chunks[at];
    if (chunk == null) {
      chunk = new TableImage[CHUNK];
      chunks[at] = chunk;
    }
    chunk[count & (CHUNK - 1)] = image;
    image.table().placeInMoment = ++count;
  }

  /** The table's copy, if it is at the place that the table remembers. Else null. */
  @Nullable TableImage atItsPlace(LuaTable table) {
    TableImage image = at(table.placeInMoment - 1);
    return image != null && image.table() == table ? image : null;
  }

  private @Nullable TableImage at(int position) {
    TableImage[][] all = chunks;
    TableImage[] chunk = position >>> CHUNK_BITS < all.length ? all[position >>> CHUNK_BITS] : null;
    return chunk == null ? null : chunk[position & (CHUNK - 1)];
  }

  synchronized @Nullable TableImage search(LuaTable table) {
    for (TableImage next = at(indexedCount); next != null; next = at(++indexedCount)) {
      indexed.putIfAbsent(next.table(), next);
    }
    return indexed.get(table);
  }
}
