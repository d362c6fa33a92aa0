package dev.keepsake.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/** Converts text with real UTF-8. LuaJ's own conversions garble emoji. */
public final class LuaText {
  private LuaText() {}

  public static LuaString of(String text) {
    return LuaString.valueUsing(text.getBytes(UTF_8));
  }

  /** Decodes a string, or describes any other value without calling a metamethod. */
  public static String toJava(LuaValue value) {
    return value instanceof LuaString text
        ? new String(text.m_bytes, text.m_offset, text.m_length, UTF_8)
        : value.tojstring();
  }
}
