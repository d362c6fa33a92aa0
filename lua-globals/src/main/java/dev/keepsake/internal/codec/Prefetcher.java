package dev.keepsake.internal.codec;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.TableImage;

/**
 * Brings what a walk is about to read into the processor's cache. A walk waits for memory far more
 * than it computes, and in loops that only load, the waits overlap.
 */
final class Prefetcher {
  /** How many tables, or entries of a large one, are fetched at a time. */
  static final int BATCH = 64;

  /** Keeps the compiler from dropping the loads. */
  @SuppressWarnings("UnusedVariable")
  private int fetched;

  /** Fetches the first entries of those tables that may hold references. */
  void references(List<TableImage> tables) {
    entries(tables, 0, tables.size(), false);
  }

  /** Fetches the first entries of every table in a range. */
  void entries(List<TableImage> tables, int from, int to) {
    entries(tables, from, to, true);
  }

  private void entries(List<TableImage> tables, int from, int to, boolean all) {
    int sum = 0;
    for (int number = from; number < to; number++) {
      TableImage image = tables.get(number);
      if (all || image.mayHoldReferences()) {
        sum += image.items().length + image.values().length;
      }
    }
    fetched += sum;
    for (int number = from; number < to; number++) {
      TableImage image = tables.get(number);
      if (all || image.mayHoldReferences()) {
        values(image.items(), 0, image.length());
        values(image.values(), 0, image.positions());
      }
    }
  }

  /** Called for each position of a table, fetches the entries after its first batch. */
  void ahead(@Nullable LuaValue[] values, int position, int count) {
    if (position > 0 && (position & (BATCH - 1)) == 0) {
      values(values, position, count);
    }
  }

  void values(@Nullable LuaValue[] values, int from, int count) {
    int sum = 0;
    for (int i = from, end = Math.min(count, from + BATCH); i < end; i++) {
      sum += values[i] instanceof LuaTable ? 1 : 0;
    }
    fetched += sum;
  }
}
