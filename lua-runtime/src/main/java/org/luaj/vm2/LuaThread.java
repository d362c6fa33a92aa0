package org.luaj.vm2;

import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * A coroutine. It runs on a pooled daemon thread, since any Java function may yield. While it is
 * suspended it keeps that thread only if it yielded from inside a Java function, such as {@code
 * pcall}.
 */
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

  public final State state;
  public final Globals globals;

  /** For LuaJ's debug library. */
  public @Nullable Object callstack;

  /** For LuaJ's {@code xpcall}. */
  public @Nullable LuaValue errorfunc;

  /** Makes the main thread. */
  public LuaThread(Globals globals) {
    this.globals = globals;
    state = new State(globals, this, null);
    state.status = STATUS_RUNNING;
  }

  public LuaThread(Globals globals, LuaValue function) {
    this.globals = globals;
    state = new State(globals, this, function);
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
  public Varargs proceed(Varargs arguments) {
    return state.proceed(this, arguments);
  }

  /** The calls in progress, or for a coroutine that failed, those at the time. */
  public CallStack calls() {
    return globals.running == this ? VmState.of(globals).stack() : state.stack;
  }

  /** The body of {@code coroutine.yield}. */
  public record Yield(Globals globals) implements Builtin.Body {
    @Override
    public Varargs apply(Varargs values) {
      return globals.running.state.lua_yield(values);
    }
  }

  /** All of a coroutine but its identity, which its thread must not keep alive. */
  public static class State {
    public final @Nullable LuaValue function;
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

    private final Globals globals;
    private final Fiber fiber;
    private int nesting;

    State(Globals globals, LuaThread identity, @Nullable LuaValue function) {
      this.globals = globals;
      this.function = function;
      this.fiber = new Fiber(identity);
    }

    public Varargs lua_resume(LuaThread thread, Varargs arguments) {
      try {
        return varargsOf(TRUE, proceed(thread, arguments));
      } catch (LuaError e) {
        return varargsOf(FALSE, e.value());
      }
    }

    private Varargs proceed(LuaThread thread, Varargs arguments) {
      LuaThread previous = globals.running;
      if (status > STATUS_SUSPENDED) {
        throw new LuaError(
            "cannot resume " + (status == STATUS_DEAD ? "dead" : "non-suspended") + " coroutine");
      } else if (previous.state.nesting >= CallStack.MAX_ENTRIES) {
        throw new LuaError("stack overflow");
      }
      VmState vm = VmState.of(globals);
      CallStack outer = vm.stack;
      if (status == STATUS_INITIAL) {
        vm.coroutines.add(this);
      }
      previous.state.stack = vm.stack();
      previous.state.status = STATUS_NORMAL;
      nesting = previous.state.nesting + 1;
      resumer = previous;
      status = STATUS_RUNNING;
      globals.running = thread;
      vm.stack = stack;
      try {
        return fiber.resume(arguments, given -> run(vm, given));
      } finally {
        vm.stack = outer;
        globals.running = previous;
        previous.state.status = STATUS_RUNNING;
        resumer = null;
        status = stack.yielded || fiber.isParked() ? STATUS_SUSPENDED : STATUS_DEAD;
        if (status == STATUS_DEAD) {
          vm.coroutines.remove(this);
        }
      }
    }

    private Varargs run(VmState vm, Varargs arguments) {
      try {
        if (stack.yielded) {
          stack.yielded = false;
          return Interpreter.resume(vm, stack, arguments);
        }
        stack.resumable = function instanceof LuaClosure closure && closure.code.vm == vm;
        return Objects.requireNonNull(function).invoke(arguments);
      } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
        LuaError error = vm.located(e);
        stack.top = error.frame;
        throw error;
      }
    }

    public Varargs lua_yield(Varargs values) {
      if (function == null) {
        throw new LuaError("attempt to yield from outside a coroutine");
      }
      return fiber.park(values);
    }

    /** Visits the stacks of the coroutines that wait for this one. */
    void forEachWaiting(Consumer<CallStack> visitor) {
      for (LuaThread waiting = resumer; waiting != null; waiting = waiting.state.resumer) {
        visitor.accept(waiting.state.stack);
      }
    }

    void kill() {
      if (status == STATUS_SUSPENDED) {
        status = STATUS_DEAD;
        fiber.abandon();
        stack = new CallStack();
        VmState.of(globals).coroutines.remove(this);
      }
    }
  }
}
