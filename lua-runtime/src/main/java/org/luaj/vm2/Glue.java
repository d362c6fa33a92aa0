package org.luaj.vm2;

import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * Frames that stand in for Java, so that a coroutine can yield through them: one for {@code pcall}
 * and {@code xpcall}, and one that only makes a call.
 */
@NullMarked
final class Glue {
  private static final int HANDLER = 0;
  private static final int STATUS = 1;
  private static final int FUNCTION = 2;

  final LuaClosure protecting;
  final LuaClosure calling;

  Glue(VmState vm) {
    protecting = returningFrom(STATUS, vm);
    calling = returningFrom(FUNCTION, vm);
  }

  private static LuaClosure returningFrom(int register, VmState vm) {
    Prototype code = new Prototype();
    code.code =
        new int[] {Lua.OP_CALL | FUNCTION << Lua.POS_A, Lua.OP_RETURN | register << Lua.POS_A};
    code.k = LuaValue.NOVALS;
    code.p = new Prototype[0];
    code.locvars = new LocVars[0];
    code.maxstacksize = FUNCTION + 1;
    LuaClosure closure = new LuaClosure(code, null, vm);
    closure.code.isGlue = true;
    return closure;
  }

  /** A frame that catches the errors of a call. {@code handler} is nil for {@code pcall}. */
  Frame protect(@Nullable Frame caller, LuaValue function, Varargs arguments, LuaValue handler) {
    return start(new Frame(protecting, caller), function, arguments, handler);
  }

  /** A frame that calls any value: the function's own, if that is written in Lua. */
  Frame call(@Nullable Frame caller, LuaValue function, Varargs arguments) {
    if (function instanceof LuaClosure closure && closure.code.vm == calling.code.vm) {
      Frame frame = new Frame(closure, caller);
      frame.takeArguments(arguments);
      return frame;
    }
    return start(new Frame(calling, caller), function, arguments, LuaValue.NIL);
  }

  private static Frame start(Frame frame, LuaValue function, Varargs arguments, LuaValue handler) {
    frame.registers[HANDLER] = handler;
    frame.registers[STATUS] = LuaValue.TRUE;
    frame.registers[FUNCTION] = Frame.plain(function);
    frame.scatter(FUNCTION + 1, Frame.ALL, arguments);
    return frame;
  }

  boolean catches(Frame frame) {
    return frame.closure == protecting && frame.pc <= 0;
  }

  /** A frame that is waiting for its call to return. */
  Frame waiting(@Nullable Frame caller, @Nullable LuaValue handler) {
    Frame frame =
        start(
            new Frame(handler == null ? calling : protecting, caller),
            LuaValue.NIL,
            LuaValue.NONE,
            Frame.plain(handler));
    frame.pc = 0;
    return frame;
  }

  static LuaValue handlerOf(Frame frame) {
    return frame.registers[HANDLER];
  }

  /** Makes a frame that {@link #catches} return false and that value. */
  static void fail(Frame frame, LuaValue error) {
    frame.pc = 0;
    frame.registers[STATUS] = LuaValue.FALSE;
    frame.takeResults(error);
  }
}
