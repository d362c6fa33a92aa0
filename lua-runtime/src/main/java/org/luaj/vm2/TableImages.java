package org.luaj.vm2;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * The images of a snapshot, by number. They hold until it is closed.
 *
 * <p>They are kept in columns, at little more than half the size of so many objects, and in small
 * chunks, since a store into one huge array costs the collector several times as much.
 *
 * <p>Not part of LuaJ's API, nor of Keepsake's.
 */
@NullMarked
public final class TableImages implements AutoCloseable {
  private static final AtomicInteger OPEN = new AtomicInteger();
  private static final int CHUNK_BITS = 9;
  private static final int CHUNK = 1 << CHUNK_BITS;

  private static final class Chunk {
    final LuaTable[] tables = new LuaTable[CHUNK];
    final @Nullable LuaValue[] metatables = new LuaValue[CHUNK];
    final @Nullable LuaValue[][] items = new LuaValue[CHUNK][];
    final int[] lengths = new int[CHUNK];
    final TableLayout[] layouts = new TableLayout[CHUNK];
    final @Nullable LuaValue[][] values = new LuaValue[CHUNK][];
    final int[] fields = new int[CHUNK];
    final byte[] flags = new byte[CHUNK];
  }

  private Chunk[] chunks = new Chunk[4];
  private int count;
  private boolean open = true;

  public TableImages() {
    OPEN.incrementAndGet();
  }

  static boolean anyOpen() {
    return OPEN.get() > 0;
  }

  /** Adds the image of a table at that moment, and returns its number. */
  public int add(LuaTable table, Moment moment) {
    if ((count & (CHUNK - 1)) == 0) {
      grow();
    }
    TableImage live = new TableImage(table);
    if (moment.isPast(table) || live.isWeak()) {
      set(count, moment.look(table));
    } else {
      table.lent = 1;
      set(count, live);
    }
    return count++;
  }

  /** Adds an image whose storage no table will write to, and returns its number. */
  public int add(TableImage image) {
    if ((count & (CHUNK - 1)) == 0) {
      grow();
    }
    set(count, image);
    return count++;
  }

  private void grow() {
    int chunk = count >>> CHUNK_BITS;
    if (chunk == chunks.length) {
      chunks = Arrays.copyOf(chunks, chunk * 2);
    }
    chunks[chunk] = new Chunk();
  }

  public TableImage get(int number) {
    Chunk chunk = chunks[number >>> CHUNK_BITS];
    int at = number & (CHUNK - 1);
    return new TableImage(
        chunk.tables[at],
        chunk.metatables[at],
        chunk.items[at],
        chunk.lengths[at],
        chunk.layouts[at],
        chunk.values[at],
        chunk.fields[at],
        chunk.flags[at]);
  }

  /** Replaces an image by one whose storage no table will write to. */
  public void set(int number, TableImage image) {
    Chunk chunk = chunks[number >>> CHUNK_BITS];
    int at = number & (CHUNK - 1);
    chunk.tables[at] = image.table();
    chunk.metatables[at] = image.metatable();
    chunk.items[at] = image.items();
    chunk.lengths[at] = image.length();
    chunk.layouts[at] = image.layout();
    chunk.values[at] = image.values();
    chunk.fields[at] = image.fields();
    chunk.flags[at] = image.flags;
  }

  public int count() {
    return count;
  }

  /** With the last snapshot closed, tables write to their storage without copying it. */
  @Override
  public synchronized void close() {
    if (open) {
      open = false;
      OPEN.decrementAndGet();
    }
  }
}
