package dev.keepsake.qa.internal.play;

import java.util.List;
import java.util.stream.Stream;
import org.luaj.vm2.LuaClosure;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Places;
import org.luaj.vm2.Prototype;

/** Reads compiled Lua functions without running them. */
public final class Bytecode {
  private Bytecode() {}

  /** An instruction's place, as {@code file:line}. */
  public static String placeOf(Prototype code, int pc) {
    int[] lines = code.lineinfo;
    return Places.chunk(code) + ":" + (lines == null || pc >= lines.length ? "?" : lines[pc]);
  }

  /** The strings, globals and fields that a function, or one inside it, spells out. */
  static List<String> stringsIn(LuaValue function) {
    return function instanceof LuaClosure code
        ? constants(code.p).filter(LuaString.class::isInstance).map(LuaValue::tojstring).toList()
        : List.of();
  }

  private static Stream<LuaValue> constants(Prototype code) {
    return Stream.concat(Stream.of(code.k), Stream.of(code.p).flatMap(Bytecode::constants));
  }
}
