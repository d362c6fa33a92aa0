package org.luaj.vm2;

import static org.luaj.vm2.LuaValue.FALSE;
import static org.luaj.vm2.LuaValue.NIL;
import static org.luaj.vm2.LuaValue.TRUE;

import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * Runs Lua 5.2 bytecode. A call from Lua to Lua stays in the loop; only Java re-enters it.
 *
 * <p>The JIT inlines only so much into one method, and after that calls even the smallest helper.
 * So the loop has just the usual case of the usual instructions, through helpers that call nothing
 * large. It leaves all else to {@link SlowPath}, which is too long to be inlined.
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
      final LuaValue[] r = frame.registers;
      final boolean traced = Hook.isAny(vm);
      Instruction next = frame.closure.code.decoded()[frame.pc + 1];
      while (true) {
        final Instruction op = next;
        next = op.next;
        frame.pc = op.pc;
        if (traced) {
          Hook.beforeInstruction(vm, frame);
        }
        LuaValue result = null;
        switch (op.opcode) {
          case Lua.OP_MOVE -> result = r[op.b];
          case Lua.OP_LOADK, Lua.OP_LOADKX, Lua.OP_LOADBOOL -> result = op.left(r);
          case Lua.OP_GETUPVAL -> result = frame.closure.upValues[op.b].getValue();
          case Lua.OP_SETUPVAL -> {
            frame.closure.upValues[op.b].setValue(r[op.a], vm);
            continue;
          }
          case Lua.OP_GETTABUP ->
              result = Indexing.getKnown(op, frame.closure.upValues[op.b].getValue(), op.right(r));
          case Lua.OP_GETTABLE -> {
            LuaValue key = op.right(r);
            result = Indexing.getKnown(op, r[op.b], key);
            if (result == null) {
              result = Indexing.get(frame.closure.code, op, r[op.b], key);
            }
          }
          case Lua.OP_SELF -> {
            result = Indexing.getMethod(op, r[op.b], op.right(r));
            if (result != null) {
              r[op.a + 1] = r[op.b];
            }
          }
          case Lua.OP_SETTABLE -> {
            if (vm.listener == null) {
              Indexing.set(frame.closure.code, op, r[op.a], op.left(r), op.right(r));
              continue;
            }
          }
          case Lua.OP_ADD -> result = Arithmetic.add(op.left(r), op.right(r));
          case Lua.OP_SUB -> result = Arithmetic.subtract(op.left(r), op.right(r));
          case Lua.OP_MUL -> result = Arithmetic.multiply(op.left(r), op.right(r));
          case Lua.OP_DIV -> result = Arithmetic.divide(op.left(r), op.right(r));
          case Lua.OP_MOD -> result = Arithmetic.modulo(op.left(r), op.right(r));
          case Lua.OP_NOT -> result = isTrue(r[op.b]) ? FALSE : TRUE;
          case Lua.OP_LEN -> {
            if (r[op.b] instanceof LuaTable table
                && table.metatable == null
                && Indexing.isPlain(table)) {
              result = LuaInteger.valueOf(table.length);
            }
          }
          case Lua.OP_JMP -> {
            if (op.a == 0) {
              next = follow(vm, op);
              continue;
            }
          }
          case Lua.OP_EQ, Lua.OP_LT, Lua.OP_LE -> {
            int holds = Operators.compare(op.opcode, op.left(r), op.right(r));
            if (holds >= 0) {
              next = holds == op.a ? follow(vm, next) : next.next;
              continue;
            }
          }
          case Lua.OP_TEST -> {
            next = isTrue(r[op.a]) == (op.c != 0) ? follow(vm, next) : next.next;
            continue;
          }
          case Lua.OP_CALL -> {
            if (r[op.a] instanceof LuaClosure closure) {
              if (Calls.isUsual(vm, stack, frame, closure, op.b - 1)) {
                vm.step();
                frame = Calls.enter(stack, frame, closure, op.a + 1);
                continue frames;
              }
            } else if (op.c == 2 && r[op.a] instanceof Builtin builtin) {
              result = builtin.shortcut(r, op.a + 1, op.b - 1);
            }
          }
          case Lua.OP_RETURN -> {
            Frame caller = frame.caller;
            if (frame.calledFromJava || caller == null) {
              return SlowPath.leave(vm, stack, frame, op);
            }
            Instruction call = caller.closure.code.decoded()[caller.pc];
            if (op.b == call.c
                && (op.b == 1 || op.b == 2)
                && call.opcode == Lua.OP_CALL
                && frame.captured == null
                && !traced) {
              stack.top = caller;
              if (op.b == 2) {
                caller.registers[call.a] = r[op.a];
              }
              frame = caller;
              continue frames;
            }
          }
          case Lua.OP_FORLOOP -> {
            result = Iteration.count(r, op.a);
            if (result == null) {
              continue;
            }
            vm.step();
            r[op.a + 3] = result;
            next = op.target;
          }
          case Lua.OP_TFORCALL -> {
            LuaValue key = Iteration.advance(op, r);
            if (key != null) {
              vm.step();
              next = key != NIL ? next.target : next.next;
              continue;
            }
          }
          default -> {}
        }
        if (result != null) {
          r[op.a] = result;
          continue;
        }
        frame = SlowPath.run(vm, stack, frame, op);
        if (frame == null) {
          return LuaValue.NONE;
        }
        continue frames;
      }
    }
  }

  static boolean isTrue(LuaValue value) {
    return value != NIL && value != FALSE;
  }

  /** Takes a jump, unless it closes locals. Returns the instruction to run next. */
  private static Instruction follow(VmState vm, Instruction jump) {
    if (jump.a != 0) {
      return jump;
    } else if (jump.target.pc <= jump.pc) {
      vm.step();
    }
    return jump.target;
  }
}
