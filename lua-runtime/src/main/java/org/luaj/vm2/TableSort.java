package org.luaj.vm2;

import org.jspecify.annotations.NullMarked;

/**
 * A stable merge sort. The JDK's sort needs a three-way comparison, which would call a script twice
 * as often, and it throws on an inconsistent one, which Lua tolerates.
 */
@NullMarked
final class TableSort {
  private TableSort() {}

  /** Returns the items in order. {@code less} is a Lua function, or nil for {@code <}. */
  static LuaValue[] sorted(LuaValue[] items, LuaValue less) {
    LuaValue[] from = items;
    LuaValue[] to = new LuaValue[items.length];
    for (int width = 1; width < items.length; width *= 2) {
      for (int start = 0; start < items.length; start += 2 * width) {
        int middle = Math.min(start + width, items.length);
        int end = Math.min(middle + width, items.length);
        int left = start;
        int right = middle;
        for (int out = start; out < end; out++) {
          boolean takeRight =
              left == middle || (right < end && before(from[right], from[left], less));
          to[out] = takeRight ? from[right++] : from[left++];
        }
      }
      LuaValue[] merged = to;
      to = from;
      from = merged;
    }
    return from;
  }

  private static boolean before(LuaValue a, LuaValue b, LuaValue less) {
    return less.isnil() ? a.lt_b(b) : less.call(a, b).toboolean();
  }
}
