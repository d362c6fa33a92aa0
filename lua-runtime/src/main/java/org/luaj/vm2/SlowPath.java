package org.luaj.vm2;

import static org.luaj.vm2.LuaValue.NIL;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** The instructions, and the cases of instructions, that {@link Interpreter}'s loop leaves. */
@NullMarked
final class SlowPath {
  private SlowPath() {}

  /** Runs the frame's instruction. Returns the frame to run next, or null for a yield. */
  static @Nullable Frame run(VmState vm, CallStack stack, Frame frame, Instruction op) {
    FunctionCode code = frame.closure.code;
    LuaValue[] r = frame.registers;
    int a = op.a;
    int opcode = op.opcode;
    switch (opcode) {
      case Lua.OP_EXTRAARG -> {}
      case Lua.OP_LOADNIL -> Arrays.fill(r, a, a + op.b + 1, NIL);
      case Lua.OP_GETTABUP, Lua.OP_GETTABLE, Lua.OP_SELF -> {
        LuaValue target =
            opcode == Lua.OP_GETTABUP ? frame.closure.upValues[op.b].getValue() : r[op.b];
        r[a] = Indexing.get(code, op, target, op.right(r));
        if (opcode == Lua.OP_SELF) {
          r[a + 1] = target;
        }
      }
      case Lua.OP_SETTABUP, Lua.OP_SETTABLE -> {
        LuaValue target = opcode == Lua.OP_SETTABLE ? r[a] : frame.closure.upValues[a].getValue();
        LuaValue key = op.left(r);
        LuaValue value = op.right(r);
        Indexing.set(code, op, target, key, value);
        if (vm.listener != null) {
          StoreReports.ofRegister(vm, frame, target, key, value, op.c);
        }
      }
      case Lua.OP_NEWTABLE -> r[a] = code.newTable(op);
      case Lua.OP_ADD, Lua.OP_SUB, Lua.OP_MUL, Lua.OP_DIV, Lua.OP_MOD, Lua.OP_POW ->
          r[a] = Arithmetic.apply(vm, opcode, op.left(r), op.right(r));
      case Lua.OP_UNM -> r[a] = Arithmetic.apply(vm, opcode, r[op.b], r[op.b]);
      case Lua.OP_LEN -> r[a] = Operators.length(vm, r[op.b]);
      case Lua.OP_CONCAT -> r[a] = Operators.concat(vm, r, op.b, op.c);
      case Lua.OP_JMP -> {
        frame.close(a - 1);
        vm.step();
        frame.pc = op.target.pc - 1;
      }
      case Lua.OP_EQ, Lua.OP_LT, Lua.OP_LE -> {
        LuaValue x = op.left(r);
        LuaValue y = op.right(r);
        boolean holds =
            opcode == Lua.OP_EQ
                ? Operators.equal(vm, x, y)
                : Operators.order(vm, x, y, opcode == Lua.OP_LE);
        frame.pc += holds == (a != 0) ? 0 : 1;
      }
      case Lua.OP_TESTSET -> {
        if (Interpreter.isTrue(r[op.b]) == (op.c != 0)) {
          r[a] = r[op.b];
        } else {
          frame.pc++;
        }
      }
      case Lua.OP_CALL, Lua.OP_TAILCALL -> {
        vm.step();
        return Calls.call(vm, stack, frame, op);
      }
      case Lua.OP_RETURN -> {
        Frame caller = Objects.requireNonNull(frame.caller);
        caller.takeResults(leave(vm, stack, frame, op));
        return caller;
      }
      case Lua.OP_FORPREP -> frame.pc = Iteration.startCount(r, a) ? op.pc : op.target.pc;
      case Lua.OP_TFORCALL -> {
        return Calls.iterate(vm, stack, frame, a);
      }
      case Lua.OP_TFORLOOP -> {
        if (r[a + 1] != NIL) {
          vm.step();
          r[a] = r[a + 1];
          frame.pc = op.target.pc - 1;
        }
      }
      case Lua.OP_SETLIST -> setList(vm, frame, a, op.b, op.c);
      case Lua.OP_CLOSURE -> r[a] = frame.newClosure(op.b);
      case Lua.OP_VARARG -> frame.scatter(a, op.b - 1, frame.varargs);
      default -> throw new LuaError("invalid bytecode");
    }
    return frame;
  }

  /** Ends a frame at its RETURN, and gives its results. */
  static Varargs leave(VmState vm, CallStack stack, Frame frame, Instruction op) {
    Varargs results = frame.gather(op.a, op.b - 1);
    if (Hook.isAny(vm)) {
      Hook.returning(vm);
    }
    frame.close(0);
    stack.top = frame.caller;
    return results;
  }

  private static void setList(VmState vm, Frame frame, int a, int count, int batch) {
    LuaTable table = (LuaTable) frame.registers[a];
    vm.beforeWrite(table);
    if (batch == 1
        && count > 0
        && vm.listener == null
        && TableSequence.setWholeList(table, frame.registers, a + 1, count)) {
      return;
    }
    int first = (batch - 1) * Lua.LFIELDS_PER_FLUSH + 1;
    int inRegisters = count != 0 ? count : frame.pendingAt - a - 1;
    Varargs items = frame.gather(a + 1, count != 0 ? count : Frame.ALL);
    TableSequence.setList(table, first, items);
    for (int n = 0; vm.listener != null && n < items.narg(); n++) {
      StoreReports.ofRegister(
          vm,
          frame,
          table,
          LuaValue.valueOf(first + n),
          items.arg(n + 1),
          n < inRegisters ? a + 1 + n : -1);
    }
  }
}
