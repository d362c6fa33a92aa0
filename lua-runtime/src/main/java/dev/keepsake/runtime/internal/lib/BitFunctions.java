package dev.keepsake.runtime.internal.lib;

import java.util.function.IntBinaryOperator;
import org.luaj.vm2.Args;
import org.luaj.vm2.Globals;
import org.luaj.vm2.LuaError;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** The {@code bit32} table. */
final class BitFunctions {
  private BitFunctions() {}

  static void install(Globals globals) {
    Library library = Library.named(globals, "bit32");
    library.replace("band", args -> unsigned(fold(args, -1, (x, y) -> x & y)));
    library.replace("bor", args -> unsigned(fold(args, 0, (x, y) -> x | y)));
    library.replace("bxor", args -> unsigned(fold(args, 0, (x, y) -> x ^ y)));
    library.replace("btest", args -> LuaValue.valueOf(fold(args, -1, (x, y) -> x & y) != 0));
    library.replace("bnot", args -> unsigned(~bits(args, 1)));
    moving(library, "lrotate", Integer::rotateLeft);
    moving(library, "rrotate", Integer::rotateRight);
    moving(library, "lshift", (x, by) -> shiftLeft(x, by));
    moving(library, "rshift", (x, by) -> shiftLeft(x, -(long) by));
    moving(
        library, "arshift", (x, by) -> by < 0 ? shiftLeft(x, -(long) by) : x >> Math.min(by, 31));
    library.replace(
        "extract", args -> unsigned((bits(args, 1) & mask(args, 2)) >>> Args.integer(args, 2)));
    library.replace(
        "replace",
        args ->
            unsigned(
                (bits(args, 1) & ~mask(args, 3))
                    | ((bits(args, 2) << Args.integer(args, 3)) & mask(args, 3))));
  }

  private static void moving(Library library, String name, IntBinaryOperator move) {
    library.replace(name, args -> unsigned(move.applyAsInt(bits(args, 1), Args.integer(args, 2))));
  }

  private static int bits(Varargs args, int at) {
    return (int) (long) Math.rint(Args.number(args, at));
  }

  private static LuaValue unsigned(int bits) {
    return LuaValue.valueOf((double) Integer.toUnsignedLong(bits));
  }

  private static int fold(Varargs args, int start, IntBinaryOperator operator) {
    int result = start;
    for (int i = 1; i <= args.narg(); i++) {
      result = operator.applyAsInt(result, bits(args, i));
    }
    return result;
  }

  private static int shiftLeft(int bits, long by) {
    return Math.abs(by) >= 32 ? 0 : by < 0 ? bits >>> (int) -by : bits << (int) by;
  }

  /** The bits of the field whose position and width are the arguments from {@code at} on. */
  private static int mask(Varargs args, int at) {
    int field = Args.integer(args, at);
    int width = Args.integer(args, at + 1, 1);
    Args.check(field >= 0, at, "field cannot be negative");
    Args.check(width > 0, at + 1, "width must be positive");
    if ((long) field + width > 32) {
      throw new LuaError("trying to access non-existent bits");
    }
    return (-1 >>> (32 - width)) << field;
  }
}
