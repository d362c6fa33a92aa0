package org.luaj.vm2;

import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** Errors for an operand of the wrong type, which name the variable that held it. */
@NullMarked
final class TypeErrors {
  private TypeErrors() {}

  static LuaError attempt(VmState vm, String action, LuaValue operand) {
    Frame frame = vm.top();
    VariableName name = frame == null || frame.closure.code.isGlue ? null : nameOf(frame, operand);
    String type = "a " + operand.typename() + " value";
    return new LuaError(
        "attempt to "
            + action
            + " "
            + (name == null ? type : name.kind() + " '" + name.name() + "' (" + type + ")"));
  }

  static LuaError comparison(LuaValue left, LuaValue right) {
    return new LuaError(
        "attempt to compare "
            + (left.type() == right.type()
                ? "two " + left.typename() + " values"
                : left.typename() + " with " + right.typename()));
  }

  private static @Nullable VariableName nameOf(Frame frame, LuaValue operand) {
    int instruction = frame.closure.p.code[frame.pc];
    int a = Lua.GETARG_A(instruction);
    int b = Lua.GETARG_B(instruction);
    int c = Lua.GETARG_C(instruction);
    return switch (Lua.GET_OPCODE(instruction)) {
      case Lua.OP_GETTABUP -> inUpvalue(frame, b, operand);
      case Lua.OP_SETTABUP -> inUpvalue(frame, a, operand);
      case Lua.OP_SETTABLE, Lua.OP_CALL, Lua.OP_TAILCALL -> inRegisters(frame, operand, a);
      case Lua.OP_GETTABLE, Lua.OP_SELF, Lua.OP_UNM, Lua.OP_LEN -> inRegisters(frame, operand, b);
      case Lua.OP_ADD, Lua.OP_SUB, Lua.OP_MUL, Lua.OP_DIV, Lua.OP_MOD, Lua.OP_POW ->
          inRegisters(frame, operand, b, c);
      case Lua.OP_CONCAT -> inRegisters(frame, operand, frame.progress, frame.progress + 1);
      default -> null;
    };
  }

  private static @Nullable VariableName inUpvalue(Frame frame, int index, LuaValue operand) {
    return frame.closure.upValues[index].getValue() == operand
        ? VariableName.ofUpvalue(frame.closure.p, index)
        : null;
  }

  private static @Nullable VariableName inRegisters(
      Frame frame, LuaValue operand, int... candidates) {
    for (int register : candidates) {
      if (register < frame.registers.length && frame.registers[register] == operand) {
        return VariableName.ofRegister(frame.closure.p, frame.pc, register);
      }
    }
    return null;
  }
}
