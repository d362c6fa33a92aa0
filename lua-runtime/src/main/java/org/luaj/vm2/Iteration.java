package org.luaj.vm2;

import static org.luaj.vm2.LuaValue.NIL;

import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * The steps of {@code for} loops. Those over {@code pairs} and {@code ipairs} make no call.
 *
 * <p>Not part of LuaJ's API, nor of Keepsake's.
 */
@NullMarked
public final class Iteration {
  /** The body of {@code next}. */
  public static final Builtin.Body NEXT =
      arguments -> {
        LuaTable table = Args.table(arguments, 1);
        Tables.noteStepped(table);
        return table.next(arguments.arg(2));
      };

  /** The body of the function that {@code ipairs} returns. */
  public static final Builtin.Body NEXT_ITEM =
      arguments -> {
        Varargs entry =
            Args.table(arguments, 1).inext(LuaValue.valueOf(Args.integer(arguments, 2)));
        return entry.narg() == 0 ? NIL : entry;
      };

  private Iteration() {}

  /** Whether a loop with this iterator goes through its table's keys, as {@code pairs} does. */
  public static boolean isNext(LuaValue iterator) {
    return iterator instanceof Builtin builtin && builtin.body == NEXT;
  }

  /** Whether it goes through its table's sequence, as {@code ipairs} does. */
  public static boolean isNextItem(LuaValue iterator) {
    return iterator instanceof Builtin builtin && builtin.body == NEXT_ITEM;
  }

  /** Checks the start, limit and step at {@code a}, and returns whether the body runs at all. */
  static boolean startCount(LuaValue[] r, int a) {
    double start = number(r, a, "initial value");
    double limit = number(r, a + 1, "limit");
    double step = number(r, a + 2, "step");
    // Lua steps back and then forward, and the rounding of that shows.
    double value = start - step + step;
    if (value != start) {
      r[a] = LuaDouble.valueOf(value);
    }
    r[a + 3] = r[a];
    return step > 0 ? value <= limit : value >= limit;
  }

  private static double number(LuaValue[] r, int at, String role) {
    if (!(NumberText.toNumber(r[at]) instanceof LuaNumber number)) {
      throw new LuaError("'for' " + role + " must be a number");
    }
    r[at] = number;
    return Arithmetic.value(number);
  }

  /** The next value of the counter at {@code a}, or null if the loop is over. */
  static @Nullable LuaValue count(LuaValue[] r, int a) {
    if (r[a] instanceof LuaInteger index
        && r[a + 1] instanceof LuaInteger limit
        && r[a + 2] instanceof LuaInteger step) {
      long value = (long) index.v + step.v;
      return (step.v > 0 ? value > limit.v : value < limit.v)
          ? null
          : LuaInteger.valueOf((int) value);
    }
    double step = r[a + 2].todouble();
    double value = r[a].todouble() + step;
    return (step > 0 ? value <= r[a + 1].todouble() : value >= r[a + 1].todouble())
        ? LuaDouble.valueOf(value)
        : null;
  }

  /**
   * Sets the loop's variables to the next entry, and returns its key, or nil at the end. Returns
   * null if that takes a call.
   */
  static @Nullable LuaValue advance(Instruction op, LuaValue[] r) {
    int a = op.a;
    if (op.c > 2
        || !(r[a] instanceof Builtin iterator)
        || !Indexing.isPlain(r[a + 1])
        || (((LuaTable) r[a + 1]).flags & LuaTable.WEAK) != 0) {
      return null;
    }
    LuaTable table = (LuaTable) r[a + 1];
    LuaValue key = r[a + 2];
    LuaValue value = null;
    if (iterator.body != NEXT && iterator.body != NEXT_ITEM) {
      return null;
    } else if (key instanceof LuaInteger index
        && index.v >= 0
        && index.v < table.length
        && (index.v > 0 || iterator.body == NEXT_ITEM)) {
      value = table.array[index.v];
      key = LuaInteger.valueOf(index.v + 1);
    } else if (iterator.body == NEXT) {
      int at = op.hint + 1;
      if (at < table.layout.size && table.layout.keys[at - 1] == key) {
        op.hint = at;
        value = table.values[at];
        key = table.layout.keys[at];
      }
    }
    if (value == null) {
      if (iterator.body == NEXT_ITEM) {
        return r[a + 2] instanceof LuaInteger index && index.v == table.length ? NIL : null;
      }
      int at = table.seek(table.positionAfter(r[a + 2]));
      if (at < 0) {
        return NIL;
      }
      op.hint = Math.max(0, at - LuaTable.FIRST_FIELD);
      key = table.keyAt(at);
      value = table.valueAt(at);
    }
    r[a + 2] = key;
    r[a + 3] = key;
    if (op.c == 2) {
      r[a + 4] = value;
    }
    return key;
  }
}
