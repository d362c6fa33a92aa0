package dev.keepsake.runtime.internal.lib;

import static org.luaj.vm2.LuaValue.varargsOf;

import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import org.luaj.vm2.Args;
import org.luaj.vm2.Globals;
import org.luaj.vm2.LuaDouble;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** The {@code math} table, but for its random numbers. */
final class MathFunctions {
  private MathFunctions() {}

  static void install(Globals globals) {
    Library library = Library.named(globals, "math");
    unary(library, "abs", Math::abs);
    unary(library, "acos", Math::acos);
    unary(library, "asin", Math::asin);
    unary(library, "atan", Math::atan);
    unary(library, "ceil", Math::ceil);
    unary(library, "cos", Math::cos);
    unary(library, "cosh", Math::cosh);
    unary(library, "deg", x -> x / (Math.PI / 180));
    unary(library, "exp", Math::exp);
    unary(library, "rad", x -> x * (Math.PI / 180));
    unary(library, "sin", Math::sin);
    unary(library, "sinh", Math::sinh);
    unary(library, "sqrt", Math::sqrt);
    unary(library, "tan", Math::tan);
    unary(library, "tanh", Math::tanh);
    binary(library, "atan2", Math::atan2);
    binary(library, "fmod", (x, y) -> x % y);
    binary(library, "ldexp", (x, exponent) -> Math.scalb(x, (int) exponent));
    binary(library, "pow", LuaDouble::power);
    unary(library, "floor", Math::floor);
    library.replace("frexp", args -> split(Args.number(args, 1)));
    library.replace("log", MathFunctions::log);
    library.replace(
        "max",
        args -> extreme(args, true),
        (x, y) ->
            x instanceof LuaNumber && y instanceof LuaNumber
                ? (y.todouble() > x.todouble() ? y : x)
                : null);
    library.replace(
        "min",
        args -> extreme(args, false),
        (x, y) ->
            x instanceof LuaNumber && y instanceof LuaNumber
                ? (y.todouble() < x.todouble() ? y : x)
                : null);
    library.replace("modf", args -> parts(Args.number(args, 1)));
  }

  private static void unary(Library library, String name, DoubleUnaryOperator function) {
    library.replace(
        name,
        args -> LuaValue.valueOf(function.applyAsDouble(Args.number(args, 1))),
        (x, none) ->
            x instanceof LuaNumber ? LuaValue.valueOf(function.applyAsDouble(x.todouble())) : null);
  }

  private static void binary(Library library, String name, DoubleBinaryOperator function) {
    library.replace(
        name,
        args ->
            LuaValue.valueOf(function.applyAsDouble(Args.number(args, 1), Args.number(args, 2))));
  }

  private static Varargs split(double x) {
    if (x == 0 || !Double.isFinite(x)) {
      return varargsOf(LuaValue.valueOf(x), LuaValue.ZERO);
    }
    // A subnormal number shows its exponent only once it is scaled up.
    int exponent =
        1
            + (Math.abs(x) < Double.MIN_NORMAL
                ? Math.getExponent(x * 0x1p54) - 54
                : Math.getExponent(x));
    return varargsOf(LuaValue.valueOf(Math.scalb(x, -exponent)), LuaValue.valueOf(exponent));
  }

  private static Varargs log(Varargs args) {
    double x = Args.number(args, 1);
    if (args.isnil(2)) {
      return LuaValue.valueOf(Math.log(x));
    }
    double base = Args.number(args, 2);
    return LuaValue.valueOf(base == 10 ? Math.log10(x) : Math.log(x) / Math.log(base));
  }

  private static Varargs extreme(Varargs args, boolean greatest) {
    double best = Args.number(args, 1);
    for (int i = 2; i <= args.narg(); i++) {
      double x = Args.number(args, i);
      best = (greatest ? x > best : x < best) ? x : best;
    }
    return LuaValue.valueOf(best);
  }

  private static Varargs parts(double x) {
    double whole = x < 0 ? Math.ceil(x) : Math.floor(x);
    return varargsOf(
        LuaValue.valueOf(whole), LuaValue.valueOf(Double.isInfinite(x) ? 0 : x - whole));
  }
}
