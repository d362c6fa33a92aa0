package org.luaj.vm2;

import static org.luaj.vm2.LuaValue.NIL;
import static org.luaj.vm2.LuaValue.NONE;
import static org.luaj.vm2.LuaValue.varargsOf;

import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** The instructions that call. Each returns the frame to run next, or null for a yield. */
@NullMarked
final class Calls {
  private Calls() {}

  /** Whether a call has a fixed number of arguments and parameters, and needs no other care. */
  static boolean isUsual(VmState vm, CallStack stack, Frame frame, LuaClosure closure, int count) {
    return closure.code.vm == vm
        && count >= closure.code.parameters
        && !closure.code.variadic
        && frame.depth < stack.maxFrames;
  }

  /**
   * Begins a call that {@link #isUsual}, whose arguments are in the registers from {@code first}
   * on.
   */
  static Frame enter(CallStack stack, Frame frame, LuaClosure closure, int first) {
    Frame callee = new Frame(closure, frame);
    for (int n = 0; n < closure.code.parameters; n++) {
      callee.registers[n] = frame.registers[first + n];
    }
    stack.top = callee;
    return callee;
  }

  /** Runs CALL or TAILCALL. */
  static @Nullable Frame call(VmState vm, CallStack stack, Frame frame, Instruction op) {
    LuaValue[] r = frame.registers;
    int a = op.a;
    int count = op.b - 1;
    if (!(r[a] instanceof LuaClosure closure) || closure.code.vm != vm) {
      return callOther(vm, stack, frame, op);
    }
    Frame callee =
        op.opcode == Lua.OP_CALL ? push(stack, frame, closure) : replace(vm, stack, frame, closure);
    if (count == Frame.ALL || closure.code.variadic) {
      callee.takeArguments(frame.gather(a + 1, count));
    } else {
      for (int n = 0; n < closure.code.parameters; n++) {
        callee.registers[n] = n < count ? r[a + 1 + n] : NIL;
      }
    }
    return callee;
  }

  private static @Nullable Frame callOther(
      VmState vm, CallStack stack, Frame frame, Instruction op) {
    int a = op.a;
    LuaValue function = frame.registers[a];
    Varargs arguments = frame.gather(a + 1, op.b - 1);
    if (function instanceof Builtin builtin) {
      return callBuiltin(vm, stack, frame, builtin, arguments);
    }
    boolean tail = op.opcode == Lua.OP_TAILCALL;
    LuaValue handler =
        function instanceof LuaFunction ? NIL : vm.metamethod(function, LuaValue.CALL);
    if (handler instanceof LuaClosure closure && closure.code.vm == vm) {
      Frame callee = tail ? replace(vm, stack, frame, closure) : push(stack, frame, closure);
      callee.takeArguments(varargsOf(function, arguments));
      return callee;
    } else if (handler instanceof Builtin builtin) {
      return callBuiltin(vm, stack, frame, builtin, varargsOf(function, arguments));
    }
    frame.callee = function;
    int results = op.c - 1;
    if (tail || results == Frame.ALL || results > 1 || !(function instanceof LuaFunction)) {
      return finish(vm, stack, frame, Operators.call(vm, function, arguments));
    }
    // A game's function may override only the overload that LuaJ's interpreter would call.
    return finish(
        vm,
        stack,
        frame,
        switch (arguments.narg()) {
          case 0 -> function.call();
          case 1 -> function.call(arguments.arg1());
          case 2 -> function.call(arguments.arg1(), arguments.arg(2));
          case 3 -> function.call(arguments.arg1(), arguments.arg(2), arguments.arg(3));
          default -> function.invoke(arguments);
        });
  }

  private static @Nullable Frame callBuiltin(
      VmState vm, CallStack stack, Frame frame, Builtin builtin, Varargs arguments) {
    frame.callee = builtin;
    if (builtin.body == LuaThread.YIELD) {
      return suspend(vm, stack, arguments, false);
    } else if (builtin.body instanceof ProtectedCall call
        && call.vm() == vm
        && call.accepts(arguments)) {
      checkDepth(stack, frame);
      stack.top = call.frameFor(frame, arguments);
      return stack.top;
    }
    return finish(vm, stack, frame, builtin.apply(arguments));
  }

  /** Runs TFORCALL. */
  static @Nullable Frame iterate(VmState vm, CallStack stack, Frame frame, int a) {
    LuaValue function = frame.registers[a];
    Varargs arguments = frame.gather(a + 1, 2);
    if (function instanceof Builtin builtin) {
      return callBuiltin(vm, stack, frame, builtin, arguments);
    } else if (function instanceof LuaFunction && !function.isclosure()) {
      frame.callee = function;
      return finish(vm, stack, frame, function.invoke(arguments));
    }
    checkDepth(stack, frame);
    stack.top = vm.glue.call(frame, function, arguments);
    return stack.top;
  }

  private static @Nullable Frame finish(
      VmState vm, CallStack stack, Frame frame, @Nullable Varargs results) {
    if (results instanceof Yield request) {
      return suspend(vm, stack, request.values, request.toScheduler);
    } else if (vm.ending != null && vm.globals.running.state.canLeaveUpTo(vm.ending)) {
      stack.abandoned = true;
      return stack.leave(NONE);
    }
    frame.takeResults(results == null ? NONE : results);
    return frame;
  }

  private static @Nullable Frame suspend(
      VmState vm, CallStack stack, Varargs values, boolean toScheduler) {
    LuaThread running = vm.globals.running;
    if (running.isMainThread() || (running.state.schedule != null) != toScheduler) {
      throw new LuaError("attempt to yield from outside a coroutine");
    } else if (stack.barriers > 0) {
      throw Yield.acrossJava();
    }
    return stack.leave(values);
  }

  private static void checkDepth(CallStack stack, Frame caller) {
    if (caller.depth >= stack.maxFrames) {
      throw new LuaError("stack overflow");
    }
  }

  private static Frame push(CallStack stack, Frame caller, LuaClosure closure) {
    checkDepth(stack, caller);
    Frame callee = new Frame(closure, caller);
    stack.top = callee;
    return callee;
  }

  private static Frame replace(VmState vm, CallStack stack, Frame frame, LuaClosure closure) {
    Hook.unwinding(vm, frame, frame.caller);
    frame.close(0);
    Frame callee = new Frame(closure, frame.caller);
    callee.calledFromJava = frame.calledFromJava;
    callee.isBarrier = frame.isBarrier;
    callee.tailCalled = true;
    stack.top = callee;
    return callee;
  }
}
