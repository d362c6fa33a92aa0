package org.luaj.vm2;

import static org.luaj.vm2.LuaValue.FALSE;
import static org.luaj.vm2.LuaValue.NIL;
import static org.luaj.vm2.LuaValue.TRUE;

import java.util.Arrays;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * Runs Lua 5.2 bytecode. A call from Lua to Lua stays in the loop; only Java re-enters it.
 *
 * <p>The JIT refuses a method of more than 8,000 bytes, so all but the common case of each
 * instruction lives elsewhere.
 */
@NullMarked
final class Interpreter {
  private Interpreter() {}

  /** Runs a call from Java. Unless that is for a metamethod, nothing inside it can yield. */
  static Varargs call(VmState vm, CallStack stack, Frame frame, boolean forMetamethod) {
    if (stack.entries >= CallStack.MAX_ENTRIES) {
      throw new LuaError("stack overflow");
    }
    frame.calledFromJava = true;
    frame.isBarrier = !forMetamethod;
    int barriers = stack.barriers;
    stack.barriers += forMetamethod ? 0 : 1;
    try {
      return run(vm, stack, frame, frame.caller, null);
    } finally {
      stack.barriers = barriers;
    }
  }

  /**
   * Runs the frames above {@code below}, until they end or yield.
   *
   * @param resumedWith the results of the call in which {@code top} is waiting, if it has started
   */
  static Varargs run(
      VmState vm,
      CallStack stack,
      Frame top,
      @Nullable Frame below,
      @Nullable Varargs resumedWith) {
    stack.top = top;
    stack.entries++;
    try {
      Frame frame = top;
      for (Varargs results = resumedWith; ; results = null) {
        try {
          vm.step();
          if (results != null) {
            frame.takeResults(results);
          }
          return loop(vm, stack, frame);
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
          frame = stack.recover(vm, vm.located(e), below);
        }
      }
    } finally {
      stack.entries--;
      if (stack.top != below && stack.yielded == null) {
        stack.unwindTo(vm, below);
      }
    }
  }

  private static Varargs loop(VmState vm, CallStack stack, Frame first) {
    Frame frame = first;
    frames:
    while (true) {
      final FunctionCode code = frame.closure.code;
      final int[] instructions = code.instructions;
      final LuaValue[] k = code.constants;
      final LuaValue[] r = frame.registers;
      final boolean traced = Hook.isAny(vm);
      int pc = frame.pc;
      while (true) {
        frame.pc = ++pc;
        if (traced) {
          Hook.beforeInstruction(vm, frame);
        }
        final int i = instructions[pc];
        final int a = (i >>> 6) & 0xff;
        switch (i & 0x3f) {
          case Lua.OP_MOVE -> r[a] = r[i >>> 23];
          case Lua.OP_LOADK -> r[a] = k[i >>> 14];
          case Lua.OP_LOADKX -> r[a] = k[instructions[++pc] >>> 6];
          case Lua.OP_LOADBOOL -> {
            r[a] = (i >>> 23) != 0 ? TRUE : FALSE;
            pc += c(i) != 0 ? 1 : 0;
          }
          case Lua.OP_LOADNIL -> Arrays.fill(r, a, a + (i >>> 23) + 1, NIL);
          case Lua.OP_GETUPVAL -> r[a] = frame.closure.upValues[i >>> 23].getValue();
          case Lua.OP_SETUPVAL -> frame.closure.upValues[i >>> 23].setValue(r[a]);
          case Lua.OP_GETTABUP ->
              r[a] =
                  Indexing.get(
                      code, pc, frame.closure.upValues[i >>> 23].getValue(), operand(c(i), r, k));
          case Lua.OP_GETTABLE -> r[a] = Indexing.get(code, pc, r[i >>> 23], operand(c(i), r, k));
          case Lua.OP_SELF -> {
            LuaValue self = r[i >>> 23];
            LuaValue method = Indexing.get(code, pc, self, operand(c(i), r, k));
            r[a + 1] = self;
            r[a] = method;
          }
          case Lua.OP_SETTABUP, Lua.OP_SETTABLE -> {
            LuaValue target =
                (i & 0x3f) == Lua.OP_SETTABLE ? r[a] : frame.closure.upValues[a].getValue();
            LuaValue key = operand(i >>> 23, r, k);
            LuaValue value = operand(c(i), r, k);
            Indexing.set(code, pc, target, key, value);
            if (vm.listener != null) {
              vm.stored(frame, target, key, value, c(i));
            }
          }
          case Lua.OP_NEWTABLE -> r[a] = code.newTable(pc, i >>> 23, c(i));
          case Lua.OP_ADD ->
              r[a] = Arithmetic.add(vm, operand(i >>> 23, r, k), operand(c(i), r, k));
          case Lua.OP_SUB ->
              r[a] = Arithmetic.subtract(vm, operand(i >>> 23, r, k), operand(c(i), r, k));
          case Lua.OP_MUL ->
              r[a] = Arithmetic.multiply(vm, operand(i >>> 23, r, k), operand(c(i), r, k));
          case Lua.OP_MOD ->
              r[a] = Arithmetic.modulo(vm, operand(i >>> 23, r, k), operand(c(i), r, k));
          case Lua.OP_DIV, Lua.OP_POW ->
              r[a] = Arithmetic.apply(vm, i & 0x3f, operand(i >>> 23, r, k), operand(c(i), r, k));
          case Lua.OP_UNM -> r[a] = Arithmetic.apply(vm, Lua.OP_UNM, r[i >>> 23], r[i >>> 23]);
          case Lua.OP_NOT -> r[a] = isTrue(r[i >>> 23]) ? FALSE : TRUE;
          case Lua.OP_LEN -> r[a] = Operators.length(vm, r[i >>> 23]);
          case Lua.OP_CONCAT -> r[a] = Operators.concat(vm, r, i >>> 23, c(i));
          case Lua.OP_JMP -> pc += jump(vm, frame, i);
          case Lua.OP_EQ ->
              pc +=
                  branch(
                      vm,
                      frame,
                      instructions[pc + 1],
                      Operators.equal(vm, operand(i >>> 23, r, k), operand(c(i), r, k))
                          == (a != 0));
          case Lua.OP_LT ->
              pc +=
                  branch(
                      vm,
                      frame,
                      instructions[pc + 1],
                      Operators.less(vm, operand(i >>> 23, r, k), operand(c(i), r, k)) == (a != 0));
          case Lua.OP_LE ->
              pc +=
                  branch(
                      vm,
                      frame,
                      instructions[pc + 1],
                      Operators.lessOrEqual(vm, operand(i >>> 23, r, k), operand(c(i), r, k))
                          == (a != 0));
          case Lua.OP_TEST ->
              pc += branch(vm, frame, instructions[pc + 1], isTrue(r[a]) == (c(i) != 0));
          case Lua.OP_TESTSET -> {
            if (isTrue(r[i >>> 23]) == (c(i) != 0)) {
              r[a] = r[i >>> 23];
            } else {
              pc++;
            }
          }
          case Lua.OP_CALL, Lua.OP_TAILCALL -> {
            vm.step();
            frame = Calls.call(vm, stack, frame, i);
            if (frame == null) {
              return LuaValue.NONE;
            }
            continue frames;
          }
          case Lua.OP_RETURN -> {
            boolean single = (i >>> 23) == 2;
            Varargs results = single ? r[a] : frame.gather(a, (i >>> 23) - 1);
            if (traced) {
              Hook.returning(vm);
            }
            frame.close(0);
            Frame caller = frame.caller;
            stack.top = caller;
            if (frame.calledFromJava || caller == null) {
              return results;
            }
            int call = caller.closure.code.instructions[caller.pc];
            if (single && (call & 0x3f) == Lua.OP_CALL && c(call) == 2) {
              caller.registers[(call >>> 6) & 0xff] = (LuaValue) results;
            } else {
              caller.takeResults(results);
            }
            frame = caller;
            continue frames;
          }
          case Lua.OP_FORPREP -> pc += Iteration.startCount(r, a) ? 0 : offset(i) + 1;
          case Lua.OP_FORLOOP -> {
            if (Iteration.count(r, a)) {
              vm.step();
              pc += offset(i);
            }
          }
          case Lua.OP_TFORCALL -> {
            if (!Iteration.advance(code, pc, r, a, c(i))) {
              frame = Calls.iterate(vm, stack, frame, a);
              if (frame == null) {
                return LuaValue.NONE;
              }
              continue frames;
            }
            if (r[a + 3] != NIL) {
              vm.step();
              r[a + 2] = r[a + 3];
              pc += offset(instructions[pc + 1]);
            }
            pc++;
          }
          case Lua.OP_TFORLOOP -> {
            if (r[a + 1] != NIL) {
              vm.step();
              r[a] = r[a + 1];
              pc += offset(i);
            }
          }
          case Lua.OP_SETLIST ->
              setList(vm, frame, a, (i >>> 23), c(i) != 0 ? c(i) : instructions[++pc] >>> 6);
          case Lua.OP_CLOSURE -> r[a] = frame.newClosure(i >>> 14);
          case Lua.OP_VARARG -> frame.scatter(a, (i >>> 23) - 1, frame.varargs);
          default -> throw new LuaError("invalid bytecode");
        }
      }
    }
  }

  private static int c(int instruction) {
    return (instruction >>> 14) & 0x1ff;
  }

  private static int offset(int instruction) {
    return (instruction >>> 14) - Lua.MAXARG_sBx;
  }

  private static LuaValue operand(int operand, LuaValue[] registers, LuaValue[] constants) {
    return operand > 0xff ? constants[operand & 0xff] : registers[operand];
  }

  private static boolean isTrue(LuaValue value) {
    return value != NIL && value != FALSE;
  }

  /** Takes or skips the jump that follows a test. Returns how far to move. */
  private static int branch(VmState vm, Frame frame, int jump, boolean taken) {
    return taken ? jump(vm, frame, jump) + 1 : 1;
  }

  private static int jump(VmState vm, Frame frame, int instruction) {
    int closing = (instruction >>> 6) & 0xff;
    if (closing != 0) {
      frame.close(closing - 1);
    }
    int offset = offset(instruction);
    if (offset < 0) {
      vm.step();
    }
    return offset;
  }

  private static void setList(VmState vm, Frame frame, int a, int count, int batch) {
    LuaTable table = (LuaTable) frame.registers[a];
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
      vm.stored(
          frame,
          table,
          LuaValue.valueOf(first + n),
          items.arg(n + 1),
          n < inRegisters ? a + 1 + n : -1);
    }
  }
}
