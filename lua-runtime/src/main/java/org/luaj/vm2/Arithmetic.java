package org.luaj.vm2;

import static org.luaj.vm2.LuaValue.NIL;

import java.util.List;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** The arithmetic operators. */
@NullMarked
final class Arithmetic {
  /** By opcode, from ADD on. */
  private static final List<LuaString> EVENTS =
      List.of(
          LuaValue.ADD,
          LuaValue.SUB,
          LuaValue.MUL,
          LuaValue.DIV,
          LuaValue.MOD,
          LuaValue.POW,
          LuaValue.UNM);

  private Arithmetic() {}

  /** Like {@code subtract} and the others below, returns null unless both are numbers. */
  static @Nullable LuaValue add(LuaValue x, LuaValue y) {
    if (x instanceof LuaInteger m && y instanceof LuaInteger n) {
      return whole((long) m.v + n.v);
    }
    return x instanceof LuaNumber m && y instanceof LuaNumber n
        ? LuaDouble.valueOf(value(m) + value(n))
        : null;
  }

  static @Nullable LuaValue subtract(LuaValue x, LuaValue y) {
    if (x instanceof LuaInteger m && y instanceof LuaInteger n) {
      return whole((long) m.v - n.v);
    }
    return x instanceof LuaNumber m && y instanceof LuaNumber n
        ? LuaDouble.valueOf(value(m) - value(n))
        : null;
  }

  static @Nullable LuaValue multiply(LuaValue x, LuaValue y) {
    return x instanceof LuaNumber m && y instanceof LuaNumber n
        ? LuaDouble.valueOf(value(m) * value(n))
        : null;
  }

  static @Nullable LuaValue divide(LuaValue x, LuaValue y) {
    return x instanceof LuaNumber m && y instanceof LuaNumber n
        ? LuaDouble.valueOf(value(m) / value(n))
        : null;
  }

  static @Nullable LuaValue modulo(LuaValue x, LuaValue y) {
    if (x instanceof LuaInteger m && y instanceof LuaInteger n && n.v != 0) {
      return LuaInteger.valueOf(Math.floorMod(m.v, n.v));
    }
    return x instanceof LuaNumber m && y instanceof LuaNumber n
        ? LuaDouble.valueOf(LuaDouble.dmod_d(value(m), value(n)))
        : null;
  }

  private static LuaValue whole(long value) {
    return value == (int) value
        ? LuaInteger.valueOf((int) value)
        : LuaDouble.valueOf((double) value);
  }

  static LuaValue apply(VmState vm, int opcode, LuaValue x, LuaValue y) {
    if (x instanceof LuaNumber m && y instanceof LuaNumber n) {
      return LuaDouble.valueOf(compute(opcode, value(m), value(n)));
    }
    return coerce(vm, opcode, x, y);
  }

  static double value(LuaNumber number) {
    return number instanceof LuaInteger integer ? integer.v : ((LuaDouble) number).v;
  }

  private static double compute(int opcode, double x, double y) {
    return switch (opcode) {
      case Lua.OP_ADD -> x + y;
      case Lua.OP_SUB -> x - y;
      case Lua.OP_MUL -> x * y;
      case Lua.OP_DIV -> x / y;
      case Lua.OP_MOD -> LuaDouble.dmod_d(x, y);
      case Lua.OP_POW -> LuaDouble.power(x, y);
      default -> -x;
    };
  }

  private static LuaValue coerce(VmState vm, int opcode, LuaValue x, LuaValue y) {
    LuaValue left = NumberText.toNumber(x);
    LuaValue right = NumberText.toNumber(y);
    if (left != NIL && right != NIL) {
      return apply(vm, opcode, left, right);
    }
    LuaValue handler = Operators.handler(vm, EVENTS.get(opcode - Lua.OP_ADD), x, y);
    if (!handler.isnil()) {
      return vm.callHandler(handler, x, y, 0);
    } else if (!Operators.isForeign(x) && !Operators.isForeign(y)) {
      throw TypeErrors.attempt(vm, "perform arithmetic on", left == NIL ? x : y);
    }
    return switch (opcode) {
      case Lua.OP_ADD -> x.add(y);
      case Lua.OP_SUB -> x.sub(y);
      case Lua.OP_MUL -> x.mul(y);
      case Lua.OP_DIV -> x.div(y);
      case Lua.OP_MOD -> x.mod(y);
      case Lua.OP_POW -> x.pow(y);
      default -> x.neg();
    };
  }
}
