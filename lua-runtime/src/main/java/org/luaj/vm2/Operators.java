package org.luaj.vm2;

import static org.luaj.vm2.LuaValue.NIL;
import static org.luaj.vm2.LuaValue.varargsOf;

import java.util.Objects;
import org.jspecify.annotations.NullMarked;

/**
 * Comparison, length, concatenation and calls, metamethods included.
 *
 * <p>Not part of LuaJ's API, nor of Keepsake's.
 */
@NullMarked
public final class Operators {
  private Operators() {}

  /** Whether the value's class is a game's own, which may define operators by overriding. */
  static boolean isForeign(LuaValue value) {
    return !StockClasses.isValue(value);
  }

  static LuaValue handler(VmState vm, LuaString event, LuaValue x, LuaValue y) {
    LuaValue handler = vm.metamethod(x, event);
    return handler.isnil() ? vm.metamethod(y, event) : handler;
  }

  static Varargs call(VmState vm, LuaValue function, Varargs arguments) {
    if (function instanceof LuaFunction) {
      return function.invoke(arguments);
    } else if (vm.metamethod(function, LuaValue.CALL) instanceof LuaFunction handler) {
      return handler.invoke(varargsOf(function, arguments));
    } else if (isForeign(function)) {
      return function.invoke(arguments);
    }
    throw TypeErrors.attempt(vm, "call", function);
  }

  public static boolean rawEqual(LuaValue x, LuaValue y) {
    if (x instanceof LuaNumber m) {
      return y instanceof LuaNumber n && Arithmetic.value(m) == Arithmetic.value(n);
    }
    return x == y
        || (x instanceof LuaString s
            ? y instanceof LuaString t && s.raweq(t)
            : Tables.identity(x) == Tables.identity(y));
  }

  static boolean equal(VmState vm, LuaValue x, LuaValue y) {
    return rawEqual(x, y) || (y != NIL && Tables.isReference(x) && equalByHandler(vm, x, y));
  }

  private static boolean equalByHandler(VmState vm, LuaValue x, LuaValue y) {
    if (x.type() != y.type() || !(x instanceof LuaTable || x.type() == LuaValue.TUSERDATA)) {
      return false;
    }
    LuaValue handler = vm.metamethod(x, LuaValue.EQ);
    if (handler.isnil()) {
      return !(x instanceof LuaUserdata) && x.getClass() != LuaTable.class && x.eq_b(y);
    }
    return handler == vm.metamethod(y, LuaValue.EQ) && vm.callHandler(handler, x, y, 0).toboolean();
  }

  /** Runs EQ, LT or LE where that needs no metamethod. Returns 1 for true, 0 for false, or -1. */
  static int compare(int opcode, LuaValue x, LuaValue y) {
    if (x instanceof LuaNumber m && y instanceof LuaNumber n) {
      double left = Arithmetic.value(m);
      double right = Arithmetic.value(n);
      return (left == right ? opcode != Lua.OP_LT : left < right && opcode != Lua.OP_EQ) ? 1 : 0;
    } else if (opcode != Lua.OP_EQ) {
      return -1;
    } else if (x == y) {
      return 1;
    }
    if (x instanceof LuaString s && y instanceof LuaString t) {
      return s.raweq(t) ? 1 : 0;
    }
    return y == NIL ? 0 : -1;
  }

  public static boolean less(VmState vm, LuaValue x, LuaValue y) {
    int holds = compare(Lua.OP_LT, x, y);
    return holds < 0 ? order(vm, x, y, false) : holds == 1;
  }

  /** Compares two values that are not both numbers. */
  static boolean order(VmState vm, LuaValue x, LuaValue y, boolean orEqual) {
    if (x instanceof LuaString s && y instanceof LuaString t) {
      int sign = s.strcmp(t);
      return orEqual ? sign <= 0 : sign < 0;
    }
    LuaValue handler = handler(vm, orEqual ? LuaValue.LE : LuaValue.LT, x, y);
    if (!handler.isnil()) {
      return vm.callHandler(handler, x, y, 0).toboolean();
    }
    handler = handler(vm, LuaValue.LT, y, x);
    if (!handler.isnil()) {
      return !vm.callHandler(handler, y, x, 1).toboolean();
    } else if (isForeign(x) || isForeign(y)) {
      return orEqual ? x.lteq_b(y) : x.lt_b(y);
    }
    throw TypeErrors.comparison(x, y);
  }

  static LuaValue length(VmState vm, LuaValue value) {
    if (value instanceof LuaString
        || (value instanceof LuaTable table
            && (table.metatable == null || !Indexing.isPlain(table)))) {
      return Frame.plain(value.len());
    }
    LuaValue handler = vm.metamethod(value, LuaValue.LEN);
    if (!handler.isnil()) {
      return vm.callHandler(handler, value, value, 0);
    } else if (value instanceof LuaTable) {
      return LuaValue.valueOf(value.rawlen());
    } else if (isForeign(value)) {
      return value.len();
    }
    throw TypeErrors.attempt(vm, "get length of", value);
  }

  /**
   * Joins the registers from {@code first} to {@code last}, from the right, and overwrites them.
   */
  static LuaValue concat(VmState vm, LuaValue[] r, int first, int last) {
    for (int end = last; end > first; ) {
      int start = end;
      while (start > first && isText(r[start]) && isText(r[start - 1])) {
        start--;
      }
      if (start < end) {
        r[start] = join(r, start, end);
      } else {
        start--;
        r[start] = concatByHandler(vm, r[start], r[end], start);
      }
      end = start;
    }
    return r[first];
  }

  private static boolean isText(LuaValue value) {
    return value instanceof LuaString || value instanceof LuaNumber;
  }

  private static LuaString join(LuaValue[] r, int first, int last) {
    long size = 0;
    for (int i = first; i <= last; i++) {
      LuaString part = r[i].strvalue();
      r[i] = part;
      size += part.m_length;
    }
    if (size >= Integer.MAX_VALUE - 8) {
      throw new LuaError("string length overflow");
    }
    byte[] bytes = new byte[(int) size];
    for (int i = first, at = 0; i <= last; i++) {
      LuaString part = (LuaString) r[i];
      System.arraycopy(part.m_bytes, part.m_offset, bytes, at, part.m_length);
      at += part.m_length;
    }
    return LuaString.valueUsing(bytes);
  }

  private static LuaValue concatByHandler(VmState vm, LuaValue x, LuaValue y, int register) {
    LuaValue handler = handler(vm, LuaValue.CONCAT, x, y);
    if (!handler.isnil()) {
      return vm.callHandler(handler, x, y, register);
    } else if (isForeign(x) || isForeign(y)) {
      return x.concat(y);
    }
    Objects.requireNonNull(vm.top()).progress = register; // Tells the message which pair failed.
    throw TypeErrors.attempt(vm, "concatenate", isText(x) ? y : x);
  }
}
