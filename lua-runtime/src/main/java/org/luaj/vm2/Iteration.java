package org.luaj.vm2;

import static org.luaj.vm2.LuaValue.NIL;

import org.jspecify.annotations.NullMarked;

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

  /** Steps the counter at {@code a}, and returns whether the body runs again. */
  static boolean count(LuaValue[] r, int a) {
    LuaValue next;
    if (r[a] instanceof LuaInteger index
        && r[a + 1] instanceof LuaInteger limit
        && r[a + 2] instanceof LuaInteger step) {
      long value = (long) index.v + step.v;
      if (step.v > 0 ? value > limit.v : value < limit.v) {
        return false;
      }
      next = LuaInteger.valueOf((int) value);
    } else {
      double step = r[a + 2].todouble();
      double value = r[a].todouble() + step;
      if (!(step > 0 ? value <= r[a + 1].todouble() : value >= r[a + 1].todouble())) {
        return false;
      }
      next = LuaDouble.valueOf(value);
    }
    r[a] = next;
    r[a + 3] = next;
    return true;
  }

  /** Sets the loop's {@code variables} to the next entry, or returns false if that takes a call. */
  static boolean advance(FunctionCode code, int pc, LuaValue[] r, int a, int variables) {
    if (variables > 2 || !(r[a] instanceof Builtin iterator) || !Indexing.isPlain(r[a + 1])) {
      return false;
    }
    LuaTable table = (LuaTable) r[a + 1];
    LuaValue key;
    LuaValue value;
    if (iterator.body == NEXT_ITEM && r[a + 2] instanceof LuaInteger index) {
      value = table.rawget(index.v + 1);
      key = value == NIL ? NIL : LuaInteger.valueOf(index.v + 1);
    } else if (iterator.body == NEXT && (table.flags & LuaTable.WEAK) == 0) {
      int hint = code.hints[pc];
      LuaValue[] keys = table.layout.keys;
      boolean known = hint < keys.length && keys[hint] == r[a + 2];
      int at = table.seek(known ? LuaTable.FIRST_FIELD + hint + 1 : table.positionAfter(r[a + 2]));
      if (at >= LuaTable.FIRST_FIELD) {
        code.hints[pc] = at - LuaTable.FIRST_FIELD;
      }
      key = at < 0 ? NIL : table.keyAt(at);
      value = at < 0 ? NIL : table.valueAt(at);
    } else {
      return false;
    }
    r[a + 3] = key;
    if (variables == 2) {
      r[a + 4] = value;
    }
    return true;
  }
}
