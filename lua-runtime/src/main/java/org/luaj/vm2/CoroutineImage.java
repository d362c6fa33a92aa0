package org.luaj.vm2;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * A coroutine at one moment. Of one that is running, it has the calls up to the first Java
 * function.
 *
 * <p>Not part of LuaJ's API, nor of Keepsake's.
 *
 * @param body its function if it has yet to start, and else nil
 * @param calls the outermost first
 * @param schedule what a scheduler has noted of it
 * @param given what that scheduler will resume it with
 */
@NullMarked
public record CoroutineImage(
    int status, LuaValue body, List<Call> calls, @Nullable Object schedule, Varargs given) {
  private static final LuaValue PCALL = new Builtin("pcall", arguments -> LuaValue.NONE);
  private static final LuaValue YIELD = new Builtin("yield", LuaThread.YIELD);

  /** A call that is waiting for another. */
  public sealed interface Call {}

  /** A {@code pcall}, whose handler is nil, or an {@code xpcall}. */
  public record Protected(LuaValue handler) implements Call {}

  /**
   * A call of a Lua function.
   *
   * @param captured by register, the locals that closures share. Their values are in themselves
   * @param progress how far an operation that called a metamethod has come
   */
  @SuppressWarnings("ArrayRecordComponent") // Copying to lists would double a save's work.
  public record Waiting(
      LuaClosure function,
      int pc,
      LuaValue[] registers,
      Map<Integer, UpValue> captured,
      Varargs extras,
      int progress)
      implements Call {}

  static CoroutineImage of(LuaThread thread) {
    LuaThread.State state = thread.state;
    List<Call> calls = new ArrayList<>(2);
    Glue glue = VmState.of(thread.globals).glue;
    for (Frame frame = state.status == LuaThread.STATUS_DEAD ? null : state.stack.top;
        frame != null;
        frame = frame.caller) {
      if (frame.isBarrier) {
        calls.clear();
      } else if (frame.closure == glue.protecting) {
        calls.add(new Protected(Glue.handlerOf(frame)));
      } else if (frame.closure != glue.calling) {
        calls.add(waiting(frame));
      }
    }
    Collections.reverse(calls);
    return new CoroutineImage(
        state.status,
        Frame.plain(state.status == LuaThread.STATUS_INITIAL ? state.function : null),
        calls,
        state.schedule,
        state.given);
  }

  private static Waiting waiting(Frame frame) {
    Map<Integer, UpValue> captured = frame.captured == null ? Map.of() : new HashMap<>();
    for (UpValue local = frame.captured; local != null; local = local.below) {
      captured.put(local.index, local);
    }
    LuaValue[] registers = frame.registers.clone();
    for (int i = 0; i < registers.length; i++) {
      registers[i] = Frame.plain(registers[i]);
    }
    return new Waiting(frame.closure, frame.pc, registers, captured, frame.varargs, frame.progress);
  }

  public boolean isRunning() {
    return status == LuaThread.STATUS_RUNNING || status == LuaThread.STATUS_NORMAL;
  }

  /**
   * Makes a coroutine that is not running become this.
   *
   * @throws IllegalArgumentException if no coroutine could be like this
   */
  public void applyTo(LuaThread thread) {
    if (calls.size() > CallStack.MAX_FRAMES) {
      throw new IllegalArgumentException("a coroutine has too many calls");
    }
    Moment.beforeChange(thread);
    VmState vm = VmState.of(thread.globals);
    LuaThread.State state = thread.state;
    state.stack.unwindTo(vm, null);
    Frame top = null;
    for (Call call : calls) {
      if (call instanceof Waiting waiting) {
        top = frameOf(waiting, top);
      } else {
        if (top != null) {
          top.callee = PCALL;
        }
        top = vm.glue.waiting(top, ((Protected) call).handler);
      }
    }
    if (status == LuaThread.STATUS_SUSPENDED) {
      top = top == null ? vm.glue.waiting(null, null) : top;
      top.callee = YIELD;
    }
    state.stack.top = top;
    state.status = status;
    state.function = body;
    state.schedule = schedule;
    state.given = given;
  }

  private static Frame frameOf(Waiting call, @Nullable Frame caller) {
    Frame frame = new Frame(call.function, caller);
    Arrays.fill(frame.registers, LuaValue.NIL);
    System.arraycopy(call.registers, 0, frame.registers, 0, call.registers.length);
    frame.pc = call.pc;
    frame.tracedPc = call.pc;
    frame.varargs = call.extras;
    frame.progress = call.progress;
    for (int register = 0;
        register < call.registers.length && !call.captured.isEmpty();
        register++) {
      UpValue local = call.captured.get(register);
      if (local != null) {
        local.reopen(frame.registers, register);
        local.below = frame.captured;
        frame.captured = local;
      }
    }
    return frame;
  }
}
