package org.luaj.vm2;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** A prototype as one VM runs it: its decoded instructions, with their caches. */
@NullMarked
final class FunctionCode {
  /** Equal constants are one object, so that a field lookup can compare keys by identity. */
  private static final Map<LuaString, WeakReference<LuaString>> CONSTANTS = new WeakHashMap<>();

  final Prototype prototype;
  final VmState vm;

  final int parameters;
  final int registers;
  final boolean variadic;

  /** Whether this is the code of a {@link Glue} frame. */
  boolean isGlue;

  private final @Nullable FunctionCode[] children;
  private Instruction @Nullable [] decoded;

  FunctionCode(Prototype prototype, VmState vm) {
    this.prototype = prototype;
    this.vm = vm;
    parameters = prototype.numparams;
    registers = prototype.maxstacksize;
    variadic = prototype.is_vararg != 0;
    children = new FunctionCode[prototype.p.length];
  }

  private static LuaString intern(LuaString string) {
    if (string.raweq(LuaValue.INDEX)) {
      return LuaValue.INDEX;
    }
    synchronized (CONSTANTS) {
      WeakReference<LuaString> entry = CONSTANTS.get(string);
      LuaString known = entry == null ? null : entry.get();
      if (known != null) {
        return known;
      }
      CONSTANTS.put(string, new WeakReference<>(string));
      return string;
    }
  }

  /**
   * The instructions, by pc. They are made at the first call, so that a function that never runs
   * takes little room.
   */
  Instruction[] decoded() {
    if (decoded == null) {
      decoded = Instruction.decode(prototype.code, constants());
    }
    return decoded;
  }

  private LuaValue[] constants() {
    return Arrays.stream(prototype.k)
        .map(each -> each instanceof LuaString text ? intern(text) : each)
        .toArray(LuaValue[]::new);
  }

  FunctionCode child(int index) {
    FunctionCode child = children[index];
    if (child == null) {
      child = new FunctionCode(prototype.p[index], vm);
      children[index] = child;
    }
    return child;
  }

  /** Runs a NEWTABLE instruction. The tables that it makes share layouts. */
  LuaTable newTable(Instruction op) {
    if (op.root == null) {
      op.root = TableLayout.root();
    }
    LuaTable made = new LuaTable(op.root, size(op.b), size(op.c));
    vm.made(made);
    return made;
  }

  /** Decodes a size that is stored as five bits of exponent and three of mantissa. */
  private static int size(int encoded) {
    return encoded < 8 ? encoded : (8 + (encoded & 7)) << ((encoded >> 3) - 1);
  }
}
