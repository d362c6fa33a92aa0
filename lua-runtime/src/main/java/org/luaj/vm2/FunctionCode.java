package org.luaj.vm2;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** A prototype as one VM runs it: its bytecode, and what each instruction has learnt so far. */
@NullMarked
final class FunctionCode {
  /** Equal constants are one object, so that a field lookup can compare keys by identity. */
  private static final Map<LuaString, WeakReference<LuaString>> CONSTANTS = new WeakHashMap<>();

  final Prototype prototype;
  final VmState vm;
  final int[] instructions;
  final LuaValue[] constants;

  /** By instruction, the field position that it last used. A guess, checked on each use. */
  final int[] hints;

  final int parameters;
  final int registers;
  final boolean variadic;

  /** Whether this is the code of a {@link Glue} frame. */
  boolean isGlue;

  private final @Nullable FunctionCode[] children;
  private @Nullable TableLayout @Nullable [] roots;

  FunctionCode(Prototype prototype, VmState vm) {
    this.prototype = prototype;
    this.vm = vm;
    instructions = prototype.code;
    constants = new LuaValue[prototype.k.length];
    Arrays.setAll(
        constants, i -> prototype.k[i] instanceof LuaString s ? intern(s) : prototype.k[i]);
    hints = new int[instructions.length];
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

  /** Whether the key of the table access at {@code pc} is a constant. */
  boolean hasConstantKey(int pc) {
    int opcode = Lua.GET_OPCODE(instructions[pc]);
    boolean store = opcode == Lua.OP_SETTABLE || opcode == Lua.OP_SETTABUP;
    return Lua.ISK(store ? Lua.GETARG_B(instructions[pc]) : Lua.GETARG_C(instructions[pc]));
  }

  FunctionCode child(int index) {
    FunctionCode child = children[index];
    if (child == null) {
      child = new FunctionCode(prototype.p[index], vm);
      children[index] = child;
    }
    return child;
  }

  /** Runs the NEWTABLE instruction at {@code pc}. The tables that it makes share layouts. */
  LuaTable newTable(int pc, int items, int fields) {
    if (roots == null) {
      roots = new TableLayout[instructions.length];
    }
    TableLayout root = roots[pc];
    if (root == null) {
      root = TableLayout.root();
      roots[pc] = root;
    }
    LuaTable made = new LuaTable(root, size(items), size(fields));
    vm.made(made);
    return made;
  }

  /** Decodes a size that is stored as five bits of exponent and three of mantissa. */
  private static int size(int encoded) {
    return encoded < 8 ? encoded : (8 + (encoded & 7)) << ((encoded >> 3) - 1);
  }
}
