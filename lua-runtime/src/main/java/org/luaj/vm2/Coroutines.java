package org.luaj.vm2;

import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * What a scheduler, a reload and a debugger do to coroutines.
 *
 * <p>Not part of LuaJ's API, nor of Keepsake's.
 */
@NullMarked
public final class Coroutines {
  private static final LuaString GENERATOR = LuaValue.valueOf("(for generator)");

  private Coroutines() {}

  /** A number that one walk at a time may keep in a coroutine. */
  public static int mark(LuaThread thread) {
    return thread.state.mark;
  }

  public static void setMark(LuaThread thread, int mark) {
    thread.state.mark = mark;
  }

  /** Call this before changing one of a coroutine's locals, so that a save keeps the old value. */
  public static void beforeChange(LuaThread thread) {
    Moment.beforeChange(thread);
  }

  public static @Nullable Object scheduleOf(LuaThread thread) {
    return thread.state.schedule;
  }

  /**
   * Gives a coroutine to a scheduler.
   *
   * @param note what the scheduler knows of it. It must be immutable, as a save reads it on another
   *     thread
   * @param given the values of the next resume
   */
  public static void schedule(LuaThread thread, Object note, Varargs given) {
    Moment.beforeChange(thread);
    thread.state.schedule = note;
    thread.state.given = given;
  }

  /** Resumes a scheduler's coroutine, and returns what it {@linkplain #waiting waits with}. */
  public static Varargs run(LuaThread thread) {
    Moment.beforeChange(thread);
    Varargs given = thread.state.given;
    thread.state.given = LuaValue.NONE;
    return thread.state.proceed(thread, given);
  }

  /** What a Java function returns to hand values to the scheduler of its coroutine. */
  public static LuaValue waiting(Varargs values) {
    return new Yield(values, true);
  }

  /** Whether the coroutine is the one that runs, with no Java call in the way of a yield. */
  public static boolean canYield(LuaThread thread) {
    return thread.globals.running == thread && thread.state.stack.barriers == 0;
  }

  /** Ends a coroutine. One that is running ends once no Java call is in the way. */
  public static void end(LuaThread thread) {
    Moment.beforeChange(thread);
    VmState vm = VmState.of(thread.globals);
    LuaThread.State state = thread.state;
    if (state.status == LuaThread.STATUS_RUNNING || state.status == LuaThread.STATUS_NORMAL) {
      vm.ending = thread;
      return;
    }
    vm.ending = vm.ending == thread ? null : vm.ending;
    state.stack.unwindTo(vm, null);
    state.status = LuaThread.STATUS_DEAD;
    state.function = LuaValue.NIL;
    state.schedule = null;
    state.given = LuaValue.NONE;
  }

  /** What its scheduler will resume it with. */
  public static Varargs given(LuaThread thread) {
    return thread.state.given;
  }

  /** For a function from {@code coroutine.wrap}, its coroutine. Else null. */
  public static @Nullable LuaThread inside(LuaValue value) {
    return value instanceof Builtin builtin && builtin.body instanceof LuaThread.Wrapped wrapped
        ? wrapped.coroutine()
        : null;
  }

  public static LuaValue wrap(LuaThread thread) {
    return new Builtin("wrap", new LuaThread.Wrapped(thread));
  }

  /**
   * Moves each {@code pairs} loop whose current key has been removed back to a key that its table
   * still has. The loop then goes on as it would have.
   */
  public static void settleLoops(LuaThread thread) {
    Moment.beforeChange(thread);
    for (Frame frame =
            thread.state.status == LuaThread.STATUS_SUSPENDED ? thread.state.stack.top : null;
        frame != null;
        frame = frame.caller) {
      LuaValue[] r = frame.registers;
      for (int i = 0; i + 2 < r.length; i++) {
        if (Iteration.isNext(r[i])
            && r[i + 1] instanceof LuaTable table
            && GENERATOR.equals(VariableName.local(frame.closure.p, frame.pc, i))) {
          r[i + 2] = Moment.NOW.keyToGoOnFrom(table, r[i + 2]);
        }
      }
    }
  }

  /** Whether a value is a coroutine, or a function from {@code coroutine.wrap}. */
  public static boolean isAny(LuaValue value) {
    return value instanceof LuaThread || inside(value) != null;
  }

  /**
   * Copies a coroutine that has not started, or its {@code coroutine.wrap} function. Any other
   * value is returned as it is.
   */
  public static LuaValue twin(LuaValue value) {
    LuaThread thread = value instanceof LuaThread bare ? bare : inside(value);
    if (thread == null
        || thread.state.status != LuaThread.STATUS_INITIAL
        || thread.state.schedule != null) {
      return value;
    }
    LuaThread twin = new LuaThread(thread.globals, Frame.plain(thread.state.function));
    return thread == value ? twin : wrap(twin);
  }

  /** Replaces the values in a coroutine's calls. A loop stays with the table that it is in. */
  public static void replace(LuaThread thread, UnaryOperator<LuaValue> replacement) {
    Moment.beforeChange(thread);
    LuaThread.State state = thread.state;
    state.given = replaced(state.given, replacement);
    if (state.status == LuaThread.STATUS_INITIAL) {
      state.function = replacement.apply(Frame.plain(state.function));
    }
    for (Frame frame = state.status == LuaThread.STATUS_DEAD ? null : state.stack.top;
        frame != null;
        frame = frame.caller) {
      frame.varargs = replaced(frame.varargs, replacement);
      for (int i = 0; i < frame.registers.length; i++) {
        LuaString name = VariableName.local(frame.closure.p, Math.max(frame.pc, 0), i);
        if (frame.registers[i] != null && (name == null || name.luaByte(0) != '(')) {
          frame.registers[i] = replacement.apply(frame.registers[i]);
        }
      }
    }
  }

  private static Varargs replaced(Varargs values, UnaryOperator<LuaValue> replacement) {
    return LuaValue.varargsOf(
        IntStream.rangeClosed(1, values.narg())
            .mapToObj(i -> replacement.apply(values.arg(i)))
            .toArray(LuaValue[]::new));
  }
}
