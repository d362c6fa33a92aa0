package dev.keepsake.internal.objects;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/**
 * Converts the strings of one save or load. Many objects may hold one long string, which must not
 * become a copy for each.
 */
final class SharedStrings {
  /** For a shorter string, a copy takes about as much as remembering it would. */
  private static final int LONG = 64;

  private final Map<String, @Nullable LuaValue> forLua = new HashMap<>(0);
  private final Map<LuaString, String> forJava = new ConcurrentHashMap<>(0);

  @Nullable LuaValue toLua(String text, Function<Object, @Nullable LuaValue> convert) {
    return text.length() < LONG ? convert.apply(text) : forLua.computeIfAbsent(text, convert);
  }

  /** Several threads may call this at once. */
  String toJava(LuaString text) {
    return text.m_length < LONG
        ? text.tojstring()
        : forJava.computeIfAbsent(text, LuaValue::tojstring);
  }
}
