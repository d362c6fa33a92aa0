package org.luaj.vm2;

import static org.luaj.vm2.LuaValue.NIL;
import static org.luaj.vm2.LuaValue.NONE;
import static org.luaj.vm2.LuaValue.varargsOf;

import java.util.Objects;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** The instructions that call. Each returns the frame to run next. */
@NullMarked
final class Calls {
  private Calls() {}

  /** Runs CALL or TAILCALL. Returns null if the coroutine yields by leaving the interpreter. */
  static @Nullable Frame call(VmState vm, CallStack stack, Frame frame, int instruction) {
    LuaValue[] r = frame.registers;
    int a = Lua.GETARG_A(instruction);
    int count = Lua.GETARG_B(instruction) - 1;
    if (!(r[a] instanceof LuaClosure closure) || closure.code.vm != vm) {
      return callOther(vm, stack, frame, instruction);
    }
    Frame callee =
        Lua.GET_OPCODE(instruction) == Lua.OP_CALL
            ? push(stack, frame, closure)
            : replace(vm, stack, frame, closure);
    FunctionCode code = closure.code;
    if (count == Frame.ALL || code.variadic) {
      callee.takeArguments(frame.gather(a + 1, count));
    } else if (code.parameters == 1) {
      callee.registers[0] = count > 0 ? r[a + 1] : NIL; // Setting up a loop costs more than this.
    } else {
      for (int n = 0; n < code.parameters; n++) {
        callee.registers[n] = n < count ? r[a + 1 + n] : NIL;
      }
    }
    return callee;
  }

  private static @Nullable Frame callOther(
      VmState vm, CallStack stack, Frame frame, int instruction) {
    int a = Lua.GETARG_A(instruction);
    LuaValue function = frame.registers[a];
    Varargs arguments = frame.gather(a + 1, Lua.GETARG_B(instruction) - 1);
    if (function instanceof Builtin builtin) {
      frame.callee = function;
      if (builtin.body instanceof LuaThread.Yield && stack.resumable && stack.entries == 1) {
        frame.pending = arguments;
        stack.yielded = true;
        return null;
      }
      return finish(frame, builtin.invoke(arguments));
    }
    boolean tail = Lua.GET_OPCODE(instruction) == Lua.OP_TAILCALL;
    LuaValue handler =
        function instanceof LuaFunction ? NIL : vm.metamethod(function, LuaValue.CALL);
    if (handler instanceof LuaClosure closure && closure.code.vm == vm) {
      Frame callee = tail ? replace(vm, stack, frame, closure) : push(stack, frame, closure);
      callee.takeArguments(varargsOf(function, arguments));
      return callee;
    }
    frame.callee = function;
    int results = Lua.GETARG_C(instruction) - 1;
    if (tail || results == Frame.ALL || results > 1 || !(function instanceof LuaFunction)) {
      return finish(frame, Operators.call(vm, function, arguments));
    }
    // A game's function may override only the overload that LuaJ's interpreter would call.
    return finish(
        frame,
        switch (arguments.narg()) {
          case 0 -> function.call();
          case 1 -> function.call(arguments.arg1());
          case 2 -> function.call(arguments.arg1(), arguments.arg(2));
          case 3 -> function.call(arguments.arg1(), arguments.arg(2), arguments.arg(3));
          default -> function.invoke(arguments);
        });
  }

  /** Runs TFORCALL. */
  static Frame iterate(VmState vm, CallStack stack, Frame frame, int a) {
    LuaValue function = frame.registers[a];
    Varargs arguments = frame.gather(a + 1, 2);
    if (function instanceof LuaClosure closure && closure.code.vm == vm) {
      Frame callee = push(stack, frame, closure);
      callee.takeArguments(arguments);
      return callee;
    }
    frame.callee = function;
    return finish(frame, Operators.call(vm, function, arguments));
  }

  /** The values that a coroutine yields as it leaves the interpreter. */
  static Varargs yielded(CallStack stack) {
    Frame frame = Objects.requireNonNull(stack.top);
    return frame.gather(frame.pendingAt, Frame.ALL);
  }

  private static Frame finish(Frame frame, @Nullable Varargs results) {
    frame.callee = null;
    frame.takeResults(results == null ? NONE : results);
    return frame;
  }

  private static Frame push(CallStack stack, Frame caller, LuaClosure closure) {
    if (caller.depth >= stack.maxFrames) {
      throw new LuaError("stack overflow");
    }
    Frame callee = new Frame(closure, caller);
    stack.top = callee;
    return callee;
  }

  private static Frame replace(VmState vm, CallStack stack, Frame frame, LuaClosure closure) {
    Hook.unwinding(vm, frame, frame.caller);
    frame.close(0);
    Frame callee = new Frame(closure, frame.caller);
    callee.calledFromJava = frame.calledFromJava;
    callee.tailCalled = true;
    stack.top = callee;
    return callee;
  }
}
