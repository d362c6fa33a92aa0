package org.luaj.vm2;

import java.util.Map;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * What a script calls a value, worked out from the instruction that fetched it.
 *
 * <p>Not part of LuaJ's API, nor of Keepsake's.
 *
 * @param kind "local", "upvalue", "global", "field", "method", "constant", "for iterator" or
 *     "metamethod"
 */
@NullMarked
public record VariableName(String kind, String name) {
  private static final Map<Integer, String> EVENTS =
      Map.ofEntries(
          Map.entry(Lua.OP_SELF, "__index"),
          Map.entry(Lua.OP_GETTABUP, "__index"),
          Map.entry(Lua.OP_GETTABLE, "__index"),
          Map.entry(Lua.OP_SETTABUP, "__newindex"),
          Map.entry(Lua.OP_SETTABLE, "__newindex"),
          Map.entry(Lua.OP_EQ, "__eq"),
          Map.entry(Lua.OP_ADD, "__add"),
          Map.entry(Lua.OP_SUB, "__sub"),
          Map.entry(Lua.OP_MUL, "__mul"),
          Map.entry(Lua.OP_DIV, "__div"),
          Map.entry(Lua.OP_MOD, "__mod"),
          Map.entry(Lua.OP_POW, "__pow"),
          Map.entry(Lua.OP_UNM, "__unm"),
          Map.entry(Lua.OP_LEN, "__len"),
          Map.entry(Lua.OP_LT, "__lt"),
          Map.entry(Lua.OP_LE, "__le"),
          Map.entry(Lua.OP_CONCAT, "__concat"));

  /** Names the function that the frame's running instruction calls. */
  static @Nullable VariableName ofCallee(Frame frame) {
    int instruction = frame.closure.p.code[Math.max(frame.pc, 0)];
    int opcode = Lua.GET_OPCODE(instruction);
    if (opcode == Lua.OP_CALL || opcode == Lua.OP_TAILCALL) {
      return ofRegister(frame.closure.p, frame.pc, Lua.GETARG_A(instruction));
    } else if (opcode == Lua.OP_TFORCALL) {
      return new VariableName("for iterator", "for iterator");
    }
    return EVENTS.containsKey(opcode) ? new VariableName("metamethod", EVENTS.get(opcode)) : null;
  }

  /** Names what a register holds when the instruction at {@code pc} starts. */
  public static @Nullable VariableName ofRegister(Prototype p, int pc, int register) {
    LuaString local = local(p, pc, register);
    if (local != null) {
      return new VariableName("local", local.tojstring());
    }
    int at = lastWrite(p, pc, register);
    if (at < 0) {
      return null;
    }
    int instruction = p.code[at];
    int b = Lua.GETARG_B(instruction);
    int c = Lua.GETARG_C(instruction);
    return switch (Lua.GET_OPCODE(instruction)) {
      case Lua.OP_MOVE -> b < register ? ofRegister(p, at, b) : null;
      case Lua.OP_GETUPVAL -> ofUpvalue(p, b);
      case Lua.OP_GETTABUP -> field(ofUpvalue(p, b).name.equals("_ENV"), key(p, at, c));
      case Lua.OP_GETTABLE -> field(LuaValue.ENV.equals(local(p, at, b)), key(p, at, c));
      case Lua.OP_SELF -> new VariableName("method", key(p, at, c));
      case Lua.OP_LOADK ->
          p.k[Lua.GETARG_Bx(instruction)] instanceof LuaString text
              ? new VariableName("constant", text.tojstring())
              : null;
      default -> null;
    };
  }

  /**
   * Whether the running instruction is a store whose key (or, if not {@code key}, value) is a
   * literal.
   */
  static boolean storesConstant(Frame frame, boolean key) {
    Prototype p = frame.closure.p;
    int instruction = p.code[frame.pc];
    if (Lua.GET_OPCODE(instruction) != Lua.OP_SETTABLE) {
      return false;
    }
    int operand = key ? Lua.GETARG_B(instruction) : Lua.GETARG_C(instruction);
    if (Lua.ISK(operand)) {
      return true;
    }
    int at = local(p, frame.pc, operand) == null ? lastWrite(p, frame.pc, operand) : -1;
    return at >= 0
        && (Lua.GET_OPCODE(p.code[at]) == Lua.OP_LOADK
            || Lua.GET_OPCODE(p.code[at]) == Lua.OP_LOADKX);
  }

  static VariableName ofUpvalue(Prototype p, int index) {
    LuaString name = p.upvalues[index].name;
    return new VariableName("upvalue", name == null ? "?" : name.tojstring());
  }

  /** The name of the local variable in a register, if there is one at {@code pc}. */
  public static @Nullable LuaString local(Prototype p, int pc, int register) {
    int active = 0;
    for (int i = 0; p.locvars != null && i < p.locvars.length && p.locvars[i].startpc <= pc; i++) {
      if (pc < p.locvars[i].endpc && active++ == register) {
        return p.locvars[i].varname;
      }
    }
    return null;
  }

  private static VariableName field(boolean global, String key) {
    return new VariableName(global ? "global" : "field", key);
  }

  public static String key(Prototype p, int pc, int operand) {
    if (Lua.ISK(operand)) {
      return p.k[Lua.INDEXK(operand)] instanceof LuaString text ? text.tojstring() : "?";
    }
    VariableName loaded = ofRegister(p, pc, operand);
    return loaded != null && loaded.kind.equals("constant") ? loaded.name : "?";
  }

  /** The instruction that must have set the register, or -1 if a jump could have passed it by. */
  private static int lastWrite(Prototype p, int pc, int register) {
    int write = pc - 1;
    while (write >= 0 && !writes(p.code[write], register)) {
      write--;
    }
    // A jump over the write belongs to the same expression, so it follows the last store.
    for (int at = write - 1; at >= 0; at--) {
      int instruction = p.code[at];
      int opcode = Lua.GET_OPCODE(instruction);
      int target = at + 1 + Lua.GETARG_sBx(instruction);
      if (opcode == Lua.OP_JMP && target > write && target <= pc) {
        return -1;
      } else if (opcode == Lua.OP_SETTABUP
          || ((opcode == Lua.OP_SETTABLE || opcode == Lua.OP_SETLIST)
              && Lua.GETARG_A(instruction) < register)) {
        break;
      }
    }
    return write;
  }

  private static boolean writes(int instruction, int register) {
    int a = Lua.GETARG_A(instruction);
    return switch (Lua.GET_OPCODE(instruction)) {
      case Lua.OP_LOADNIL -> register >= a && register <= a + Lua.GETARG_B(instruction);
      case Lua.OP_CALL, Lua.OP_TAILCALL, Lua.OP_VARARG -> register >= a;
      case Lua.OP_TFORCALL -> register >= a + 2;
      case Lua.OP_SELF -> register == a || register == a + 1;
      case Lua.OP_SETTABUP,
          Lua.OP_SETUPVAL,
          Lua.OP_SETTABLE,
          Lua.OP_JMP,
          Lua.OP_EQ,
          Lua.OP_LT,
          Lua.OP_LE,
          Lua.OP_TEST,
          Lua.OP_RETURN,
          Lua.OP_SETLIST,
          Lua.OP_EXTRAARG ->
          false;
      default -> register == a;
    };
  }
}
