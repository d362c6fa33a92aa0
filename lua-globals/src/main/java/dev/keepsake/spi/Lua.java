package dev.keepsake.spi;

import dev.keepsake.KeepsakeException;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.luaj.vm2.LuaBoolean;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;
import org.luaj.vm2.Varargs;
import org.luaj.vm2.lib.VarArgFunction;

/** Shorthands for giving Lua functions and values. */
public final class Lua {
  private Lua() {}

  /** A Lua function. What it throws reaches the script as an error at the calling line. */
  public static LuaValue function(String name, Function<Varargs, Varargs> body) {
    return new Named(name, body);
  }

  /** A Lua function that returns nothing. */
  public static LuaValue procedure(String name, Consumer<Varargs> body) {
    return function(
        name,
        arguments -> {
          body.accept(arguments);
          return LuaValue.NONE;
        });
  }

  private static final class Named extends VarArgFunction {
    private final Function<Varargs, Varargs> body;

    Named(String name, Function<Varargs, Varargs> body) {
      this.name = name;
      this.body = body;
    }

    @Override
    public Varargs invoke(Varargs arguments) {
      return body.apply(arguments);
    }
  }

  /**
   * Returns an argument that must be a string, and not a number.
   *
   * @param what such as "SaveGame's slot"
   */
  public static String text(LuaValue argument, String what) {
    if (!(argument instanceof LuaString)) {
      throw wrongType(what, "a string", argument);
    }
    return argument.tojstring();
  }

  /** Returns an argument that must be a number, and not a string. */
  public static double number(LuaValue argument, String what) {
    if (argument instanceof LuaNumber) {
      return argument.todouble();
    }
    throw wrongType(what, "a number", argument);
  }

  /** Returns an argument that must be true or false. */
  public static boolean flag(LuaValue argument, String what) {
    if (argument instanceof LuaBoolean) {
      return argument.toboolean();
    }
    throw wrongType(what, "true or false", argument);
  }

  public static KeepsakeException wrongType(String what, String expected, LuaValue found) {
    return new KeepsakeException(
        what + " must be " + expected + ", but is " + Steps.literal(found) + ".");
  }

  public static byte[] bytes(LuaString string) {
    return Arrays.copyOfRange(string.m_bytes, string.m_offset, string.m_offset + string.m_length);
  }

  public static LuaTable list(Collection<String> texts) {
    LuaTable list = new LuaTable();
    texts.forEach(text -> list.insert(0, LuaValue.valueOf(text)));
    return list;
  }

  /** A new table with the same entries, and no metatable. */
  public static LuaTable copyOf(LuaTable table) {
    LuaTable copy = new LuaTable();
    Tables.forEach(table, copy::rawset);
    return copy;
  }

  public static <T> Set<T> identitySet() {
    return Collections.newSetFromMap(new IdentityHashMap<>());
  }
}
