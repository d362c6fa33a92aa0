package org.luaj.vm2;

import java.util.Arrays;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** One instruction of a function, taken apart so that it is quick to run, and its caches. */
@NullMarked
final class Instruction {
  final int pc;
  final int opcode;
  final int a;
  final int b;
  final int c;

  /** The instruction that follows, and the one that this jumps to. Where there is none, itself. */
  Instruction next = this;

  Instruction target = this;

  /** The field position that it last used. A guess, checked on each use. */
  int hint;

  /** For NEWTABLE, the empty layout that its tables start from, so that they can share keys. */
  @Nullable TableLayout root;

  private final @Nullable LuaValue constantB;
  private final @Nullable LuaValue constantC;

  private Instruction(int[] code, int pc, LuaValue[] constants) {
    int word = code[pc];
    this.pc = pc;
    opcode = Lua.GET_OPCODE(word);
    a = Lua.GETARG_A(word);
    b = opcode == Lua.OP_CLOSURE ? Lua.GETARG_Bx(word) : Lua.GETARG_B(word);
    c =
        opcode == Lua.OP_SETLIST && Lua.GETARG_C(word) == 0
            ? Lua.GETARG_Ax(code[pc + 1])
            : Lua.GETARG_C(word);
    constantB =
        switch (opcode) {
          case Lua.OP_LOADK -> constants[Lua.GETARG_Bx(word)];
          case Lua.OP_LOADKX -> constants[Lua.GETARG_Ax(code[pc + 1])];
          case Lua.OP_LOADBOOL -> LuaValue.valueOf(b != 0);
          default -> constant(b, constants);
        };
    constantC = constant(c, constants);
  }

  /** An operand that is a count may look like a constant's number. That result is never used. */
  private static @Nullable LuaValue constant(int operand, LuaValue[] constants) {
    return Lua.ISK(operand) && Lua.INDEXK(operand) < constants.length
        ? constants[Lua.INDEXK(operand)]
        : null;
  }

  static Instruction[] decode(int[] code, LuaValue[] constants) {
    Instruction[] all = new Instruction[code.length];
    Arrays.setAll(all, pc -> new Instruction(code, pc, constants));
    for (int pc = 0; pc < all.length - 1; pc++) {
      Instruction each = all[pc];
      each.next = all[each.opcode == Lua.OP_LOADBOOL && each.c != 0 ? pc + 2 : pc + 1];
      switch (each.opcode) {
        case Lua.OP_JMP, Lua.OP_FORPREP, Lua.OP_FORLOOP, Lua.OP_TFORLOOP ->
            each.target = all[pc + 1 + Lua.GETARG_sBx(code[pc])];
        default -> {}
      }
    }
    return all;
  }

  /** The value of the first operand: a constant, or one of these registers. */
  LuaValue left(LuaValue[] registers) {
    return constantB != null ? constantB : registers[b];
  }

  LuaValue right(LuaValue[] registers) {
    return constantC != null ? constantC : registers[c];
  }

  /** Whether this read or write of a table has a constant as its key. */
  boolean hasConstantKey() {
    return (opcode == Lua.OP_SETTABLE || opcode == Lua.OP_SETTABUP ? constantB : constantC) != null;
  }
}
