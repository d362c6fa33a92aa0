package org.luaj.vm2;

import static org.luaj.vm2.LuaValue.NIL;
import static org.luaj.vm2.LuaValue.NONE;
import static org.luaj.vm2.LuaValue.varargsOf;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.lib.DebugLib;

/**
 * A coroutine's {@code debug.sethook} hook. The same events go to a {@link DebugLib} that the game
 * installed, which keeps hooks of its own.
 *
 * <p>Not part of LuaJ's API, nor of Keepsake's.
 */
@NullMarked
public final class Hook {
  private final LuaValue function;
  private final String mask;
  private final int count;
  private int untilCount;
  private boolean running;

  /** Makes a hook for the events in {@code mask}, and for every {@code count} instructions. */
  public Hook(LuaValue function, String mask, int count) {
    this.function = function;
    this.mask = mask;
    this.count = count;
    this.untilCount = count;
  }

  /** Gives a coroutine its hook, or with null takes it away. */
  public static void set(LuaThread thread, @Nullable Hook hook) {
    thread.state.hook = hook;
    VmState.of(thread.globals).hooked |= hook != null;
  }

  /** The results of {@code debug.gethook}. */
  public static Varargs describe(LuaThread thread) {
    Hook hook = thread.state.hook;
    return hook == null
        ? varargsOf(NIL, LuaValue.EMPTYSTRING, LuaValue.valueOf(0))
        : varargsOf(hook.function, LuaValue.valueOf(hook.mask), LuaValue.valueOf(hook.count));
  }

  static boolean isAny(VmState vm) {
    return vm.hooked || vm.globals.debuglib != null;
  }

  static void beforeInstruction(VmState vm, Frame frame) {
    if (frame.closure.code.isGlue) {
      return;
    }
    int previous = frame.tracedPc;
    frame.tracedPc = frame.pc;
    DebugLib library = vm.globals.debuglib;
    if (library != null) {
      if (!frame.announced) {
        frame.announced = true;
        Arrays.setAll(frame.registers, i -> Frame.plain(frame.registers[i]));
        library.onCall(frame.closure, frame.varargs, frame.registers);
      }
      library.onInstruction(frame.pc, NONE, 0);
    }
    Hook hook = vm.globals.running.state.hook;
    if (hook != null && !hook.running) {
      hook.beforeInstruction(frame, previous < 0 ? frame.pc - 1 : previous);
    }
  }

  private void beforeInstruction(Frame frame, int previous) {
    if (previous < 0 && mask.contains("c")) {
      fire(frame.tailCalled ? "tail call" : "call", NIL);
    }
    if (count > 0 && --untilCount == 0) {
      untilCount = count;
      fire("count", NIL);
    }
    if (mask.contains("l")
        && frame.line() >= 0
        && (previous < 0
            || frame.pc <= previous
            || frame.closure.p.lineinfo[previous] != frame.line())) {
      fire("line", LuaValue.valueOf(frame.line()));
    }
  }

  static void returning(VmState vm) {
    Hook hook = vm.globals.running.state.hook;
    Frame frame = Objects.requireNonNull(vm.top());
    if (hook != null && !hook.running && hook.mask.contains("r") && !frame.closure.code.isGlue) {
      hook.fire("return", NIL);
    }
    unwinding(vm, frame, frame.caller);
  }

  /** Tells LuaJ's library that the frames from {@code top} down to {@code remaining} are gone. */
  static void unwinding(VmState vm, @Nullable Frame top, @Nullable Frame remaining) {
    DebugLib library = vm.globals.debuglib;
    for (Frame frame = top;
        library != null && frame != null && frame != remaining;
        frame = frame.caller) {
      if (frame.announced) {
        frame.announced = false;
        library.onReturn();
      }
    }
  }

  private void fire(String event, LuaValue line) {
    running = true;
    try {
      function.call(LuaValue.valueOf(event), line);
    } finally {
      running = false;
    }
  }
}
