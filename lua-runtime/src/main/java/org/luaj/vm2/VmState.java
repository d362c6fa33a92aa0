package org.luaj.vm2;

import static org.luaj.vm2.LuaValue.NIL;
import static org.luaj.vm2.LuaValue.varargsOf;

import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * What the functions of one {@link Globals} share as they run.
 *
 * <p>Not part of LuaJ's API, nor of Keepsake's.
 */
@NullMarked
public final class VmState {

  final Globals globals;

  /**
   * The running coroutine's calls, or null if there are none. Each outermost call makes a new
   * stack, since the collector makes writes to a young object cheaper.
   */
  @Nullable CallStack stack;

  volatile @Nullable Moment moment;
  boolean isGame;

  private long steps = Long.MAX_VALUE;
  @Nullable StoreListener listener;

  /** Whether any coroutine has had a {@link Hook}. */
  boolean hooked;

  /** A coroutine that is to end as soon as no Java call is in the way. */
  @Nullable LuaThread ending;

  /** Hears of what scripts, but not the host's code, read from Java: the holder, key and value. */
  public @Nullable MemberCheck memberCheck;

  /** Likewise for the code of strangers, which is to say mods. */
  public @Nullable MemberCheck strangerCheck;

  final Glue glue = new Glue(this);

  /** By type, the metatables that this VM has in place of LuaJ's, which the whole JVM shares. */
  private final @Nullable LuaValue[] metatables = new LuaValue[LuaValue.TVALUE];

  /** May refuse, by raising, a member that a script has looked up in a Java object. */
  public interface MemberCheck {
    void check(LuaValue holder, LuaValue key, LuaValue member);
  }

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

  public LuaClosure closureOf(Prototype function, UpValue[] locals) {
    CompiledFunction compiled = (CompiledFunction) function;
    if (compiled.restored == null) {
      compiled.restored = new FunctionCode(function, this);
    }
    return new LuaClosure(compiled.restored, locals);
  }

  /**
   * Promises that this VM's scripts write to no other game's tables. They then leave copies only in
   * this VM's own {@link Moment}.
   */
  public void makeGame() {
    isGame = true;
  }

  /** Whether a {@link Moment} of this VM's is open. */
  public boolean isInMoment() {
    return moment != null;
  }

  /**
   * Returns once no other thread reads this VM's state. It precedes a change that leaves no copy.
   */
  public void finishMoment() {
    Moment open = moment;
    if (open != null) {
      open.finish();
    }
  }

  /** A library function calls this before it writes to a table for a script. */
  public void beforeWrite(LuaTable table) {
    Moment.beforeWrite(table, this);
  }

  /** Runs a call from Java. */
  Varargs run(Frame frame) {
    boolean outermost = stack == null;
    CallStack calls = stack();
    if (outermost) {
      stack = calls;
    }
    try {
      return Interpreter.call(this, calls, frame, false);
    } finally {
      if (outermost) {
        stack = null;
      }
    }
  }

  /** Calls a metamethod. {@code progress} is for {@link Frame#progress}, in case it yields. */
  LuaValue callHandler(LuaValue handler, LuaValue x, LuaValue y, int progress) {
    CallStack calls = stack;
    Frame top = calls == null ? null : frameThatCanYield(calls, handler);
    if (calls == null || top == null) {
      return Frame.plain(Yield.refuse(handler.call(x, y)));
    }
    top.progress = progress;
    return Frame.plain(
        Interpreter.call(this, calls, glue.call(top, handler, Frame.pair(x, y)), true).arg1());
  }

  void callSetter(LuaValue handler, LuaValue target, LuaValue key, LuaValue value) {
    CallStack calls = stack;
    Frame top = calls == null ? null : frameThatCanYield(calls, handler);
    if (calls == null || top == null) {
      Yield.refuse(handler.call(target, key, value));
    } else {
      Interpreter.call(this, calls, glue.call(top, handler, varargsOf(target, key, value)), true);
    }
  }

  /**
   * The running frame, if a yield inside the handler could get back to it: an instruction of that
   * frame calls the handler, and no Java call is in the way. Else null.
   */
  private static @Nullable Frame frameThatCanYield(CallStack calls, LuaValue handler) {
    Frame top = calls.top;
    return calls.barriers == 0
            && top != null
            && top.callee == null
            && (handler.isclosure() || handler instanceof Builtin || handler.istable())
        ? top
        : null;
  }

  /** Turns a failure into a Lua error that has its position. */
  LuaError located(Throwable failure) {
    // Reflection wraps whatever a Java method throws, but this must not become catchable.
    if (failure.getCause() instanceof ScriptStoppedError stopped) {
      throw stopped;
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
    Frame frame = innermost();
    return frame == null ? "" : frame.place();
  }

  /** The stranger (the mod) that the innermost Lua function is from, or null. */
  public @Nullable String stranger() {
    Frame frame = innermost();
    return frame == null ? null : CompiledFunction.strangerOf(frame.closure.p);
  }

  private @Nullable Frame innermost() {
    Frame frame = top();
    for (LuaThread.State in = globals.running.state;
        (frame == null || frame.written() == null) && in.resumer != null;
        in = in.resumer.state) {
      frame = in.resumer.state.stack.top;
    }
    return frame == null ? null : frame.written();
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

  /**
   * The Java function that the host's own code is calling, through {@code pcall} or not, if any.
   */
  public @Nullable LuaValue calleeOfHost() {
    Frame top = top();
    Frame caller = top;
    while (caller != null && caller.closure == glue.protecting && !caller.calledFromJava) {
      caller = caller.caller;
    }
    return top != null && caller != null && CompiledFunction.isHosts(caller.closure.p)
        ? top.callee
        : null;
  }

  /**
   * Runs some code under a step limit of its own, as well as any that is set.
   *
   * @param allowance has the limit, and is left with what remains of it: 0 or less if it ran out
   */
  public void runLimited(long[] allowance, Runnable code) {
    long outer = steps;
    long given = Math.min(outer, allowance[0]);
    steps = given;
    try {
      code.run();
    } catch (ScriptStoppedError e) {
      allowance[0] = given == outer ? Long.MAX_VALUE : 0;
      throw e;
    } finally {
      allowance[0] -= given - steps;
      steps = outer - (given - steps);
    }
  }

  public void limitSteps(long count) {
    steps = count;
  }

  /** Counts a call, a backward jump, or a try at a pattern. */
  public void step() {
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

  /** Runs a full collection, in which values that no script can reach count for nothing. */
  public void collectGarbage() {
    stack().clearDeadRegisters();
    globals.running.state.forEachWaiting(CallStack::clearDeadRegisters);

    Moment.finishOpen();
    System.gc();
  }
}
