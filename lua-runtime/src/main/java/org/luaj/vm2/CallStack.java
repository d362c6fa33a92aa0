package org.luaj.vm2;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * The Lua calls in progress in one coroutine.
 *
 * <p>Not part of LuaJ's API, nor of Keepsake's.
 */
@NullMarked
public final class CallStack {
  static final int MAX_FRAMES = 200_000;

  /** How deep Lua may call Java that calls Lua, which uses the thread's own stack. */
  static final int MAX_ENTRIES = 200;

  /** Room for an error handler to run after a stack overflow. */
  private static final int HANDLER_FRAMES = 1000;

  @Nullable Frame top;

  /** How many interpreter loops are running these frames. */
  int entries;

  /** How many of those loops Java entered in a way that a yield cannot get through. */
  int barriers;

  /** The values of a yield, while it leaves the interpreter. */
  @Nullable Varargs yielded;

  /** Whether the coroutine was ended while it ran, and so left the interpreter for good. */
  boolean abandoned;

  int maxFrames = MAX_FRAMES;

  /** Takes a yield out through the Java calls of the metamethods that are running. */
  static final class Leaving extends Error {
    private static final long serialVersionUID = 1L;

    private Leaving() {
      super(null, null, false, false);
    }
  }

  CallStack() {}

  /** Leaves the interpreter for a yield. The frames stay as they are, for the resume. */
  @Nullable Frame leave(Varargs values) {
    yielded = values;
    if (entries == 1) {
      return null;
    }
    for (Frame frame = top; frame != null; frame = frame.caller) {
      frame.calledFromJava = false;
    }
    throw new Leaving();
  }

  /** The functions in progress, innermost first, Java's among them, up to {@code most}. */
  public List<StackLevel> levels(long most) {
    List<StackLevel> levels = new ArrayList<>();
    for (Frame frame = top; frame != null && levels.size() < most; frame = frame.caller) {
      if (frame.callee != null) {
        levels.add(new StackLevel(frame.callee, null, frame.closure.code.isGlue ? null : frame));
      }
      Frame caller = frame.caller;
      boolean direct =
          caller != null
              && caller.callee == null
              && !frame.tailCalled
              && !caller.closure.code.isGlue;
      if (!frame.closure.code.isGlue) {
        levels.add(new StackLevel(frame.closure, frame, direct ? caller : null));
      }
    }
    return levels;
  }

  /**
   * Returns the frame above {@code below} that catches an error, ready to return it. Else throws.
   */
  Frame recover(VmState vm, LuaError error, @Nullable Frame below) {
    Frame catcher = top;
    while (catcher != null && catcher != below && !vm.glue.catches(catcher)) {
      catcher = catcher.caller;
    }
    if (catcher == null || catcher == below) {
      throw error;
    }
    LuaValue handler = Glue.handlerOf(catcher);
    LuaValue value = handler.isnil() ? error.value() : handle(vm, error, handler);
    unwindTo(vm, catcher);
    Glue.fail(catcher, value);
    return catcher;
  }

  /** Calls an error handler as if at the place of the error, which may have been left since. */
  private LuaValue handle(VmState vm, LuaError error, LuaValue handler) {
    Frame current = top;
    int limit = maxFrames;
    top = error.frame == null ? current : error.frame;
    maxFrames = MAX_FRAMES + HANDLER_FRAMES;
    try {
      return Frame.plain(handler.call(error.value()));
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError again) {
      return vm.located(again).value();
    } finally {
      top = current;
      maxFrames = limit;
    }
  }

  /** Drops the frames above {@code remaining}, and closes their locals. */
  void unwindTo(VmState vm, @Nullable Frame remaining) {
    Hook.unwinding(vm, top, remaining);
    for (Frame frame = top; frame != null && frame != remaining; frame = frame.caller) {
      frame.close(0);
    }
    top = remaining;
  }

  void forEachCaptured(Consumer<UpValue> visitor) {
    for (Frame frame = top; frame != null; frame = frame.caller) {
      for (UpValue local = frame.captured; local != null; local = local.below) {
        visitor.accept(local);
      }
    }
  }

  /**
   * As {@link #clearDeadRegisters}, after a yield. It skips the frames that have not run since the
   * yield before.
   */
  void clearNewlyDeadRegisters() {
    for (Frame frame = top; frame != null; frame = frame.caller) {
      frame.clearDeadRegisters();
      if (frame.callerIsClear) {
        return;
      }
      frame.callerIsClear = true;
    }
  }

  /** Drops the stale values above each call in progress, so that they keep nothing alive. */
  void clearDeadRegisters() {
    boolean calledByLua = false;
    for (Frame frame = top; frame != null; frame = frame.caller) {
      // A frame that a hook interrupted has yet to make its call.
      if (calledByLua || frame.callee != null) {
        frame.clearDeadRegisters();
      }
      calledByLua = !frame.calledFromJava;
    }
  }
}
