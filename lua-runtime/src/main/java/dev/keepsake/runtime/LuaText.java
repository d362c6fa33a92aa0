package dev.keepsake.runtime;

import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/** Converts between Java text and Lua strings, in UTF-8. */
public final class LuaText {
  private LuaText() {}

  /** Encodes text as a Lua string. */
  public static LuaString of(String text) {
    return LuaValue.valueOf(text);
  }

  /** Decodes a string, or describes any other value without calling a metamethod. */
  public static String toJava(LuaValue value) {
    return value.tojstring();
  }
}
