package dev.keepsake.runtime.internal.lib;

import dev.keepsake.runtime.LuaText;
import org.luaj.vm2.ArgumentError;
import org.luaj.vm2.LuaInteger;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.NumberText;
import org.luaj.vm2.Varargs;

/** Reads a library function's arguments, counted from 1, with Lua 5.2's conversions and errors. */
public final class Args {
  private Args() {}

  static ArgumentError expected(Varargs args, int at, String type) {
    return new ArgumentError(
        at, type + " expected, got " + (at > args.narg() ? "no value" : args.arg(at).typename()));
  }

  static void check(boolean holds, int at, String problem) {
    if (!holds) {
      throw new ArgumentError(at, problem);
    }
  }

  static LuaValue any(Varargs args, int at) {
    check(at <= args.narg(), at, "value expected");
    return args.arg(at);
  }

  public static LuaTable table(Varargs args, int at) {
    if (args.arg(at) instanceof LuaTable table) {
      return table;
    }
    throw expected(args, at, "table");
  }

  static LuaValue function(Varargs args, int at) {
    if (args.isfunction(at)) {
      return args.arg(at);
    }
    throw expected(args, at, "function");
  }

  static LuaString string(Varargs args, int at) {
    LuaValue value = args.arg(at);
    if (value instanceof LuaString || value instanceof LuaNumber) {
      return value.strvalue();
    }
    throw expected(args, at, "string");
  }

  static String text(Varargs args, int at, String otherwise) {
    return args.isnil(at) ? otherwise : LuaText.toJava(string(args, at));
  }

  static double number(Varargs args, int at) {
    if (NumberText.toNumber(args.arg(at)) instanceof LuaNumber number) {
      return number.todouble();
    }
    throw expected(args, at, "number");
  }

  /** Drops any fraction. A number beyond the range of {@code int} becomes the nearest end of it. */
  public static int integer(Varargs args, int at) {
    return args.arg(at) instanceof LuaInteger integer ? integer.v : (int) number(args, at);
  }

  static int integer(Varargs args, int at, int otherwise) {
    return args.isnil(at) ? otherwise : integer(args, at);
  }
}
