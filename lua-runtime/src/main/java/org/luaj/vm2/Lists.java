package org.luaj.vm2;

import static org.luaj.vm2.LuaValue.NIL;
import static org.luaj.vm2.LuaValue.varargsOf;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.function.BiPredicate;
import org.jspecify.annotations.NullMarked;

/**
 * Operations on a table as a list. {@code end} is its length, which a metamethod may have given.
 *
 * <p>Not part of LuaJ's API, nor of Keepsake's.
 */
@NullMarked
public final class Lists {
  private static final int MAX_UNPACKED = 1_000_000;

  private Lists() {}

  /** Puts {@code value} at key {@code at}, and moves the items from there on up. */
  public static void insert(LuaTable table, int at, int end, LuaValue value) {
    if (at >= 1 && at <= end && canShift(table, end)) {
      table.rawset(end + 1, table.rawget(end));
      System.arraycopy(table.array, at - 1, table.array, at, end - at);
    } else {
      for (int from = end; from >= at && from >= 1; from--) {
        table.rawset(from + 1, table.rawget(from));
      }
    }
    table.rawset(at, value);
  }

  /** Removes and returns the item at key {@code at}, and closes the gap. */
  public static LuaValue remove(LuaTable table, int at, int end) {
    LuaValue removed = table.rawget(at);
    if (at >= 1 && at < end && canShift(table, end)) {
      System.arraycopy(table.array, at, table.array, at - 1, end - at);
    } else {
      for (int to = at; to < end; to++) {
        table.rawset(to, table.rawget(to + 1));
      }
    }
    table.rawset(Math.max(at, end), NIL);
    return removed;
  }

  private static boolean canShift(LuaTable table, int end) {
    return !table.isGuarded()
        && table.holes() == 0
        && end == table.length
        && Indexing.isPlain(table);
  }

  static LuaString concat(LuaTable table, LuaString separator, int first, int last) {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    for (long key = first; key <= last; key++) {
      LuaValue item = table.rawget((int) key);
      if (!item.isstring()) {
        throw new LuaError(
            "invalid value (" + item.typename() + ") at index " + key + " in table for 'concat'");
      }
      LuaString part = item.strvalue();
      text.write(part.m_bytes, part.m_offset, part.m_length);
      if (key < last && separator.m_length > 0) {
        text.write(separator.m_bytes, separator.m_offset, separator.m_length);
      }
    }
    return LuaString.valueUsing(text.toByteArray());
  }

  static Varargs unpack(LuaTable table, int first, int last) {
    long count = (long) last - first + 1;
    if (count > MAX_UNPACKED) {
      throw new LuaError("too many results to unpack");
    }
    return varargsOf(items(table, first, (int) Math.max(0, count)));
  }

  private static LuaValue[] items(LuaTable table, int first, int count) {
    LuaValue[] items = new LuaValue[count];
    Arrays.setAll(items, i -> table.rawget(first + i));
    return items;
  }

  /**
   * A stable merge sort. The JDK's sort needs a three-way comparison, which would call a script
   * twice as often, and it throws on an inconsistent one, which Lua tolerates.
   */
  public static void sort(LuaTable table, int end, BiPredicate<LuaValue, LuaValue> less) {
    LuaValue[] from = items(table, 1, Math.max(0, end));
    LuaValue[] to = new LuaValue[from.length];
    for (int width = 1; width < end; width *= 2) {
      for (int start = 0; start < end; start += 2 * width) {
        int middle = Math.min(start + width, end);
        int stop = Math.min(middle + width, end);
        int left = start;
        int right = middle;
        for (int out = start; out < stop; out++) {
          boolean takeRight =
              left == middle || (right < stop && less.test(from[right], from[left]));
          to[out] = takeRight ? from[right++] : from[left++];
        }
      }
      LuaValue[] merged = to;
      to = from;
      from = merged;
    }
    for (int i = 0; i < end; i++) {
      table.rawset(i + 1, from[i]);
    }
  }
}
