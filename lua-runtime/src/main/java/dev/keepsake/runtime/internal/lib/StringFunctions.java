package dev.keepsake.runtime.internal.lib;

import static org.luaj.vm2.LuaValue.varargsOf;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import org.luaj.vm2.Args;
import org.luaj.vm2.LuaClosure;
import org.luaj.vm2.LuaError;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;
import org.luaj.vm2.VmState;
import org.luaj.vm2.compiler.DumpState;

/** The {@code string} table. */
final class StringFunctions {
  private static final int MAX_RESULTS = 1_000_000;

  private StringFunctions() {}

  static void install(VmState vm, Library library) {
    library.replace("byte", StringFunctions::codes);
    library.replace("char", StringFunctions::fromCodes);
    library.replace("dump", StringFunctions::dump);
    library.replace("len", args -> LuaValue.valueOf(Args.string(args, 1).m_length));
    library.replace("lower", args -> changeCase(Args.string(args, 1), 'A'));
    library.replace("upper", args -> changeCase(Args.string(args, 1), 'a'));
    library.replace("rep", StringFunctions::repeat);
    library.replace("reverse", StringFunctions::reverse);
    library.replace("sub", StringFunctions::slice);
    library.replace("format", args -> Format.apply(vm, args));
    library.replace("find", args -> PatternFunctions.find(vm, args, true));
    library.replace("match", args -> PatternFunctions.find(vm, args, false));
    library.replace("gmatch", args -> PatternFunctions.matches(vm, args));
    library.replace("gsub", args -> PatternFunctions.substitute(vm, args));
  }

  /**
   * Turns a position that counts from the end into one from the start, or 0 if it is before that.
   */
  static int absolute(int position, LuaString text) {
    return position >= 0 ? position : Math.max(0, text.m_length + position + 1);
  }

  private static Varargs codes(Varargs args) {
    LuaString text = Args.string(args, 1);
    int given = absolute(Args.integer(args, 2, 1), text);
    int first = Math.max(1, given);
    int count = Math.min(text.m_length, absolute(Args.integer(args, 3, given), text)) - first + 1;
    if (count > MAX_RESULTS) {
      throw new LuaError("string slice too long");
    }
    LuaValue[] codes = new LuaValue[Math.max(0, count)];
    Arrays.setAll(codes, i -> LuaValue.valueOf(text.luaByte(first + i - 1)));
    return varargsOf(codes);
  }

  private static Varargs fromCodes(Varargs args) {
    byte[] bytes = new byte[args.narg()];
    for (int i = 1; i <= bytes.length; i++) {
      int code = Args.integer(args, i);
      Args.check(code >= 0 && code <= 255, i, "value out of range");
      bytes[i - 1] = (byte) code;
    }
    return LuaString.valueUsing(bytes);
  }

  private static Varargs dump(Varargs args) {
    if (!(Args.function(args, 1) instanceof LuaClosure function)) {
      throw new LuaError("unable to dump given function");
    }
    ByteArrayOutputStream chunk = new ByteArrayOutputStream();
    try {
      DumpState.dump(function.p, chunk, false);
    } catch (IOException e) {
      throw new LuaError(e);
    }
    return LuaString.valueUsing(chunk.toByteArray());
  }

  /** Changes the case of the 26 letters from {@code first} on, and of no other byte. */
  private static LuaString changeCase(LuaString text, char first) {
    byte[] bytes = new byte[text.m_length];
    for (int i = 0; i < bytes.length; i++) {
      int c = text.luaByte(i);
      bytes[i] = (byte) (c >= first && c < first + 26 ? c ^ ' ' : c);
    }
    return LuaString.valueUsing(bytes);
  }

  private static Varargs repeat(Varargs args) {
    LuaString text = Args.string(args, 1);
    int count = Args.integer(args, 2);
    LuaString separator = args.isnil(3) ? LuaValue.EMPTYSTRING : Args.string(args, 3);
    long size =
        Math.max(0, count) * ((long) text.m_length + separator.m_length) - separator.m_length;
    if (size >= Bytes.MAX_LENGTH) {
      throw new LuaError("resulting string too large");
    }
    Bytes result = new Bytes();
    for (int i = 0; size > 0 && i < count; i++) {
      result.add(i == 0 ? LuaValue.EMPTYSTRING : separator).add(text);
    }
    return result.toLua();
  }

  private static Varargs reverse(Varargs args) {
    LuaString text = Args.string(args, 1);
    Bytes result = new Bytes();
    for (int i = text.m_length - 1; i >= 0; i--) {
      result.add(text.luaByte(i));
    }
    return result.toLua();
  }

  private static Varargs slice(Varargs args) {
    LuaString text = Args.string(args, 1);
    int first = Math.max(1, absolute(Args.integer(args, 2), text));
    int last = Math.min(text.m_length, absolute(Args.integer(args, 3, -1), text));
    return first > last ? LuaValue.EMPTYSTRING : text.substring(first - 1, last);
  }
}
