package dev.keepsake.internal.objects;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/**
 * A map by identity for very many objects. An {@code IdentityHashMap} would keep the values in one
 * huge array, which G1 takes for old, and they would then outlive every young collection.
 */
final class ObjectMap {
  private static final int CHUNK_BITS = 12;
  private static final int CHUNK = 1 << CHUNK_BITS;

  /** A cell has an object's hash code in its high half, and its number from 1 in its low. */
  private long[] cells = new long[4];

  /** Each object, and then its value. */
  private final List<Object[]> chunks = new ArrayList<>(1);

  private int size;

  int size() {
    return size;
  }

  /** In the order in which they were put, from 0. */
  Object key(int number) {
    return chunks.get(number >>> CHUNK_BITS)[2 * (number & (CHUNK - 1))];
  }

  LuaValue value(int number) {
    return (LuaValue) chunks.get(number >>> CHUNK_BITS)[2 * (number & (CHUNK - 1)) + 1];
  }

  @Nullable LuaValue get(Object object) {
    int hash = System.identityHashCode(object);
    for (int at = hash & (cells.length - 1); cells[at] != 0; at = (at + 1) & (cells.length - 1)) {
      if ((int) (cells[at] >>> 32) == hash && key((int) cells[at] - 1) == object) {
        return value((int) cells[at] - 1);
      }
    }
    return null;
  }

  /** The object must be new. */
  void put(Object object, LuaValue value) {
    if (size % CHUNK == 0) {
      chunks.add(new Object[2 * CHUNK]);
    }
    Object[] chunk = chunks.get(size >>> CHUNK_BITS);
    chunk[2 * (size % CHUNK)] = object;
    chunk[2 * (size % CHUNK) + 1] = value;
    if (++size * 2 > cells.length) {
      long[] old = cells;
      cells = new long[4 * old.length];
      for (long cell : old) {
        if (cell != 0) {
          insert(cell);
        }
      }
    }
    insert((long) System.identityHashCode(object) << 32 | size);
  }

  private void insert(long cell) {
    int at = (int) (cell >>> 32) & (cells.length - 1);
    while (cells[at] != 0) {
      at = (at + 1) & (cells.length - 1);
    }
    cells[at] = cell;
  }
}
