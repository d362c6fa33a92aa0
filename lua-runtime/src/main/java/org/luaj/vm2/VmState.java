package org.luaj.vm2;

import static org.luaj.vm2.LuaValue.FALSE;
import static org.luaj.vm2.LuaValue.NIL;
import static org.luaj.vm2.LuaValue.TRUE;
import static org.luaj.vm2.LuaValue.varargsOf;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * What the functions of one {@link Globals} share as they run.
 *
 * <p>Not part of LuaJ's API, nor of Keepsake's.
 */
@NullMarked
public final class VmState {
  private static final LuaString ID = LuaValue.valueOf("id");

  final Globals globals;

  /**
   * The running coroutine's calls, or null if there are none. Each outermost call makes a new
   * stack, since the collector makes writes to a young object cheaper.
   */
  @Nullable CallStack stack;

  long steps = Long.MAX_VALUE;
  @Nullable StoreListener listener;

  /** Whether any coroutine has had a {@link Hook}. */
  boolean hooked;

  /** The coroutines that have started and not ended. */
  final Set<LuaThread.State> coroutines = Collections.newSetFromMap(new WeakHashMap<>());

  /** By type, the metatables that this VM has in place of LuaJ's, which the whole JVM shares. */
  private final @Nullable LuaValue[] metatables = new LuaValue[LuaValue.TVALUE];

  private VmState(Globals globals) {
    this.globals = globals;
  }

  public static VmState of(Globals globals) {
    TableExtras extras = globals.extras();
    if (extras.vm == null) {
      extras.vm = new VmState(globals);
    }
    return extras.vm;
  }

  /** The VM for a chunk that was loaded with nothing but its environment. */
  static VmState behind(@Nullable LuaValue env) {
    if (env != null
        && !(env instanceof Globals)
        && env.metatag(LuaValue.INDEX) instanceof Globals inherited) {
      return of(inherited);
    }
    return of(env instanceof Globals globals ? globals : new Globals());
  }

  public Globals globals() {
    return globals;
  }

  /** Makes the main function of a chunk. It runs in this VM, unless {@code env} is another's. */
  public LuaClosure instantiate(Prototype chunk, LuaValue env) {
    return new LuaClosure(chunk, env, env instanceof Globals other ? of(other) : this);
  }

  /** Runs a call from Java. */
  Varargs run(Frame frame) {
    boolean outermost = stack == null;
    CallStack calls = stack();
    if (outermost) {
      stack = calls;
    }
    try {
      return Interpreter.call(this, calls, frame);
    } finally {
      if (outermost) {
        stack = null;
      }
    }
  }

  /** Does what {@code pcall} does or, given a handler, {@code xpcall}. */
  public Varargs protectedCall(LuaValue function, Varargs arguments, @Nullable LuaValue handler) {
    try {
      return varargsOf(TRUE, Operators.call(this, function, arguments));
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
      LuaError error = located(e);
      if (handler == null) {
        return varargsOf(FALSE, error.value());
      }
      try {
        return varargsOf(FALSE, stack().handle(error, handler));
      } catch (RuntimeException | StackOverflowError | OutOfMemoryError again) {
        return varargsOf(FALSE, located(again).value());
      }
    }
  }

  /** Turns a failure into a Lua error that has its position. */
  LuaError located(Throwable failure) {
    // Reflection wraps whatever a Java method throws, but these two must not become catchable.
    if (failure.getCause() instanceof ScriptStoppedError
        || failure.getCause() instanceof OrphanedThread) {
      throw (Error) failure.getCause();
    }
    LuaError error = failure instanceof LuaError lua ? lua : new LuaError(failure);
    error.locate(top());
    return error;
  }

  @Nullable Frame top() {
    return stack == null ? null : stack.top;
  }

  /** The running coroutine's calls. */
  public CallStack stack() {
    return stack == null ? new CallStack() : stack;
  }

  /** The file and line of the innermost Lua function, or "". */
  public String where() {
    Frame frame = top();
    for (LuaThread.State in = globals.running.state;
        frame == null && in.resumer != null;
        in = in.resumer.state) {
      frame = in.resumer.state.stack.top;
    }
    return frame == null ? "" : frame.place();
  }

  public @Nullable LuaValue metatableOf(LuaValue value) {
    int type = value.type();
    LuaValue own = type >= 0 && type < metatables.length ? metatables[type] : null;
    return own == null ? value.getmetatable() : own.isnil() ? null : own;
  }

  /** Sets, or with nil removes, the metatable of a type whose values have none of their own. */
  public void setTypeMetatable(int type, LuaValue metatable) {
    metatables[type] = metatable;
  }

  /** Returns the field of the value's metatable, or nil. */
  public LuaValue metamethod(LuaValue value, LuaString event) {
    LuaValue metatable = metatableOf(value);
    return metatable == null ? NIL : metatable.rawget(event);
  }

  public void limitSteps(long count) {
    steps = count;
  }

  /** Counts a call or a backward jump. */
  void step() {
    if (--steps < 0) {
      steps = 0;
      throw new ScriptStoppedError(where());
    }
  }

  public void listenToStores(@Nullable StoreListener replacement) {
    listener = replacement;
  }

  void made(LuaValue value) {
    if (listener != null) {
      listener.made(value);
    }
  }

  /** Reports that the running library function stored its {@code argument}th argument. */
  public void storedArgument(LuaTable table, LuaValue key, LuaValue value, int argument) {
    Frame frame = top();
    if (listener != null && frame != null) {
      int register = Lua.GETARG_A(frame.closure.p.code[frame.pc]) + argument;
      boolean inRegister = register < frame.registers.length && frame.registers[register] == value;
      stored(frame, table, key, value, inRegister ? register : -1);
    }
  }

  /** Reports a store of the value in a register, which is -1 if the value is in none. */
  void stored(Frame frame, LuaValue target, LuaValue key, LuaValue value, int register) {
    StoreListener told = listener;
    if (told == null || !(target instanceof LuaTable table)) {
      return;
    } else if (Tables.isReference(value) && Tables.same(table.rawget(key), value)) {
      VariableName source =
          register < 0 ? null : VariableName.ofRegister(frame.closure.p, frame.pc, register);
      boolean variable =
          source != null && (source.kind().equals("local") || source.kind().equals("upvalue"));
      told.stored(
          table,
          key,
          value,
          source != null && variable ? source.name() : null,
          key instanceof LuaNumber && VariableName.storesConstant(frame, true));
    } else if (value instanceof LuaNumber && ID.raweq(key)) {
      told.numbered(table, VariableName.storesConstant(frame, false));
    }
  }

  /** Runs a full collection, in which values that no script can reach count for nothing. */
  public void collectGarbage() {
    stack().clearDeadRegisters();
    globals.running.state.forEachWaiting(CallStack::clearDeadRegisters);
    coroutines.forEach(coroutine -> coroutine.stack.clearDeadRegisters());
    Moment.finishOpen();
    System.gc();
  }

  /** Ends the suspended coroutines. */
  public void close() {
    List.copyOf(coroutines).forEach(LuaThread.State::kill);
  }
}
