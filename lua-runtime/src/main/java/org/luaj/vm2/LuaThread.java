package org.luaj.vm2;

import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** A coroutine. It runs on the Java thread of whoever resumes it, and holds none while it waits. */
@NullMarked
public class LuaThread extends LuaValue {
  public static final int STATUS_INITIAL = 0;
  public static final int STATUS_SUSPENDED = 1;
  public static final int STATUS_RUNNING = 2;
  public static final int STATUS_NORMAL = 3;
  public static final int STATUS_DEAD = 4;

  @SuppressWarnings("MutablePublicArray") // Part of LuaJ's API.
  public static final String[] STATUS_NAMES = {
    "suspended", "suspended", "running", "normal", "dead"
  };

  public static @Nullable LuaValue s_metatable;

  // These three do nothing here, but code that was compiled against LuaJ may link to them.
  public static final int MAX_CALLSTACK = 256;
  public static int coroutine_count;
  public static long thread_orphan_check_interval;

  /** The body of {@code coroutine.yield}. */
  public static final Builtin.Body YIELD = LuaThread::yielding;

  public final State state;
  public final Globals globals;

  /** For LuaJ's debug library. */
  public @Nullable Object callstack;

  /** For LuaJ's {@code xpcall}. */
  public @Nullable LuaValue errorfunc;

  /** Makes the main thread. */
  public LuaThread(Globals globals) {
    this.globals = globals;
    state = new State(globals, null);
    state.status = STATUS_RUNNING;
  }

  public LuaThread(Globals globals, LuaValue function) {
    this.globals = globals;
    state = new State(globals, function);
  }

  @Override
  public int type() {
    return TTHREAD;
  }

  @Override
  public String typename() {
    return "thread";
  }

  @Override
  public boolean isthread() {
    return true;
  }

  @Override
  public LuaThread optthread(LuaThread otherwise) {
    return this;
  }

  @Override
  public LuaThread checkthread() {
    return this;
  }

  @Override
  public @Nullable LuaValue getmetatable() {
    return s_metatable;
  }

  public String getStatus() {
    return STATUS_NAMES[state.status];
  }

  public boolean isMainThread() {
    return state.function == null;
  }

  /** Does what {@code coroutine.resume} does. */
  public Varargs resume(Varargs arguments) {
    return state.lua_resume(this, arguments);
  }

  /** Does what a function from {@code coroutine.wrap} does: an error in the coroutine is thrown. */
  private Varargs proceed(Varargs arguments) {
    if (state.schedule != null) {
      throw new LuaError("cannot resume a thread, which runs when its time comes. Use Wakeup.");
    }
    return state.proceed(this, arguments);
  }

  /** The calls in progress, or for a coroutine that failed, those at the time. */
  public CallStack calls() {
    return globals.running == this ? VmState.of(globals).stack() : state.stack;
  }

  /**
   * Makes a Java function yield: it returns this as its result. The arguments of the next resume
   * are then the results of its call.
   */
  public static LuaValue yielding(Varargs values) {
    return new Yield(values, false);
  }

  /** The body of a function from {@code coroutine.wrap}. */
  record Wrapped(LuaThread coroutine) implements Builtin.Body {
    @Override
    public Varargs apply(Varargs arguments) {
      return coroutine.proceed(arguments);
    }
  }

  /** Where a coroutine stands. */
  public static class State {
    public @Nullable LuaValue function;
    public int status = STATUS_INITIAL;

    // LuaJ's debug library keeps its hook in these.
    public @Nullable LuaValue hookfunc;
    public boolean hookline;
    public boolean hookcall;
    public boolean hookrtrn;
    public int hookcount;
    public boolean inhook;
    public int lastline;
    public int bytecodes;

    CallStack stack = new CallStack();
    @Nullable Hook hook;
    @Nullable LuaThread resumer;

    /** What a scheduler that owns this coroutine has noted of it. */
    @Nullable Object schedule;

    /** What that scheduler will resume it with. */
    Varargs given = NONE;

    /** The latest {@link Moment} when it was made or last changed. */
    int moment = Moment.latest;

    int mark;

    private final Globals globals;

    private int nesting;

    State(Globals globals, @Nullable LuaValue function) {
      this.globals = globals;
      this.function = function;
    }

    public Varargs lua_resume(LuaThread thread, Varargs arguments) {
      try {
        return varargsOf(TRUE, thread.proceed(arguments));
      } catch (LuaError e) {
        return varargsOf(FALSE, e.value());
      }
    }

    Varargs proceed(LuaThread thread, Varargs arguments) {
      LuaThread previous = globals.running;
      if (status > STATUS_SUSPENDED) {
        throw new LuaError(
            "cannot resume " + (status == STATUS_DEAD ? "dead" : "non-suspended") + " coroutine");
      } else if (previous.state.nesting >= CallStack.MAX_ENTRIES) {
        throw new LuaError("stack overflow");
      }
      Moment.beforeChange(thread);
      VmState vm = VmState.of(globals);
      CallStack outer = vm.stack;
      boolean started = status != STATUS_INITIAL;
      previous.state.stack = vm.stack();
      previous.state.status = STATUS_NORMAL;
      nesting = previous.state.nesting + 1;
      resumer = previous;
      status = STATUS_RUNNING;
      globals.running = thread;
      vm.stack = stack;
      try {
        return run(vm, started, arguments);
      } finally {
        status = stack.yielded == null || stack.abandoned ? STATUS_DEAD : STATUS_SUSPENDED;
        if (stack.abandoned) {
          stack.unwindTo(vm, null);
        } else if (stack.yielded != null) {
          stack.clearNewlyDeadRegisters();
        }
        stack.yielded = null;
        vm.stack = outer;
        globals.running = previous;
        previous.state.status = STATUS_RUNNING;
        resumer = null;
      }
    }

    private Varargs run(VmState vm, boolean started, Varargs arguments) {
      Frame top =
          started
              ? Objects.requireNonNull(stack.top)
              : vm.glue.call(null, Objects.requireNonNull(function), arguments);
      try {
        Varargs results = Interpreter.run(vm, stack, top, null, started ? arguments : null);
        return stack.yielded == null ? results : stack.yielded;
      } catch (CallStack.Leaving yielded) {
        return Objects.requireNonNull(stack.yielded);
      } catch (LuaError error) {
        stack.top = error.frame;
        throw error;
      }
    }

    /** What {@code Globals.yield} calls. It always raises. */
    public Varargs lua_yield(Varargs unusedValues) {
      throw new LuaError(
          "Globals.yield cannot suspend a Java function. Return LuaThread.yielding(values) from it instead.");
    }

    /** Whether this coroutine and its resumers, up to {@code outer}, could all yield. */
    boolean canLeaveUpTo(LuaThread outer) {
      return stack.barriers == 0
          && resumer != null
          && (outer.state == this || resumer.state.canLeaveUpTo(outer));
    }

    /** Visits the stacks of the coroutines that wait for this one. */
    void forEachWaiting(Consumer<CallStack> visitor) {
      for (LuaThread waiting = resumer; waiting != null; waiting = waiting.state.resumer) {
        visitor.accept(waiting.state.stack);
      }
    }
  }
}
