package dev.keepsake.internal.objects;

import java.util.Arrays;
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

  private Object[][] keys = new Object[1][];
  private LuaValue[][] values = new LuaValue[1][];

  private int size;

  int size() {
    return size;
  }

  /** In the order in which they were put, from 0. */
  Object key(int number) {
    return keys[number >>> CHUNK_BITS][number & (CHUNK - 1)];
  }

  LuaValue value(int number) {
    return values[number >>> CHUNK_BITS][number & (CHUNK - 1)];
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
    int chunk = size >>> CHUNK_BITS;
    if (size % CHUNK == 0) {
      if (chunk == keys.length) {
        keys = Arrays.copyOf(keys, 2 * chunk);
        values = Arrays.copyOf(values, 2 * chunk);
      }
      keys[chunk] = new Object[CHUNK];
      values[chunk] = new LuaValue[CHUNK];
    }
    keys[chunk][size % CHUNK] = object;
    values[chunk][size % CHUNK] = value;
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
