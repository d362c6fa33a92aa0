package org.luaj.vm2;

import org.jspecify.annotations.NullMarked;

/** Reads a library function's arguments, counted from 1, with Lua 5.2's conversions and errors. */
@NullMarked
public final class Args {
  private Args() {}

  public static ArgumentError expected(Varargs args, int at, String type) {
    return new ArgumentError(
        at, type + " expected, got " + (at > args.narg() ? "no value" : args.arg(at).typename()));
  }

  public static void check(boolean holds, int at, String problem) {
    if (!holds) {
      throw new ArgumentError(at, problem);
    }
  }

  public static LuaValue any(Varargs args, int at) {
    check(at <= args.narg(), at, "value expected");
    return args.arg(at);
  }

  public static LuaTable table(Varargs args, int at) {
    if (args.arg(at) instanceof LuaTable table) {
      return table;
    }
    throw expected(args, at, "table");
  }

  public static LuaValue function(Varargs args, int at) {
    if (args.isfunction(at)) {
      return args.arg(at);
    }
    throw expected(args, at, "function");
  }

  public static LuaString string(Varargs args, int at) {
    LuaValue value = args.arg(at);
    if (value instanceof LuaString || value instanceof LuaNumber) {
      return value.strvalue();
    }
    throw expected(args, at, "string");
  }

  public static String text(Varargs args, int at, String otherwise) {
    return args.isnil(at) ? otherwise : string(args, at).tojstring();
  }

  public static double number(Varargs args, int at) {
    if (NumberText.toNumber(args.arg(at)) instanceof LuaNumber number) {
      return number.todouble();
    }
    throw expected(args, at, "number");
  }

  /** Drops any fraction. A number beyond the range of {@code int} becomes the nearest end of it. */
  public static int integer(Varargs args, int at) {
    return args.arg(at) instanceof LuaInteger integer ? integer.v : (int) number(args, at);
  }

  public static int integer(Varargs args, int at, int otherwise) {
    return args.isnil(at) ? otherwise : integer(args, at);
  }
}
