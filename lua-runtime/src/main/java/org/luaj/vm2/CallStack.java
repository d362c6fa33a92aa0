package org.luaj.vm2;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * The Lua calls in progress in one coroutine.
 *
 * <p>Not part of LuaJ's API, nor of Keepsake's.
 */
@NullMarked
public final class CallStack {
  private static final int MAX_FRAMES = 200_000;

  /** How deep Lua may call Java that calls Lua, which uses the thread's own stack. */
  static final int MAX_ENTRIES = 200;

  /** Room for an error handler to run after a stack overflow. */
  private static final int HANDLER_FRAMES = 1000;

  @Nullable Frame top;

  /** How many interpreter loops are running these frames. */
  int entries;

  /** Whether the outermost loop runs a coroutine's body, and so can yield by returning. */
  boolean resumable;

  /** Set when it has done so. */
  boolean yielded;

  int maxFrames = MAX_FRAMES;

  CallStack() {}

  /** The functions in progress, innermost first, Java's among them, up to {@code most}. */
  public List<StackLevel> levels(long most) {
    List<StackLevel> levels = new ArrayList<>();
    for (Frame frame = top; frame != null && levels.size() < most; frame = frame.caller) {
      if (frame.callee != null) {
        levels.add(new StackLevel(frame.callee, null, frame));
      }
      boolean direct = frame.caller != null && frame.caller.callee == null && !frame.tailCalled;
      levels.add(new StackLevel(frame.closure, frame, direct ? frame.caller : null));
    }
    return levels;
  }

  /** Calls an error handler as if at the place of the error, which has been left since. */
  LuaValue handle(LuaError error, LuaValue handler) {
    Frame current = top;
    int limit = maxFrames;
    top = error.frame == null ? current : error.frame;
    maxFrames = MAX_FRAMES + HANDLER_FRAMES;
    try {
      return handler.call(error.value());
    } finally {
      top = current;
      maxFrames = limit;
    }
  }

  /** Leaves the frames above {@code remaining}. */
  void unwindTo(@Nullable Frame remaining) {
    for (Frame frame = top; frame != null && frame != remaining; frame = frame.caller) {
      frame.close(0);
    }
    top = remaining;
  }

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
