package org.luaj.vm2;

import static org.luaj.vm2.LuaValue.varargsOf;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * One function on a call stack, as {@code error} and the debug library see it.
 *
 * <p>Not part of LuaJ's API, nor of Keepsake's.
 */
@NullMarked
public final class StackLevel {
  private final LuaValue function;
  private final @Nullable Frame frame;
  private final @Nullable Frame caller;

  StackLevel(LuaValue function, @Nullable Frame frame, @Nullable Frame caller) {
    this.function = function;
    this.frame = frame;
    this.caller = caller;
  }

  public LuaValue function() {
    return function;
  }

  /** The running line, or -1 in a Java function. */
  public int line() {
    return frame == null ? -1 : frame.line();
  }

  /** The file and line, or "" in a Java function. */
  public String place() {
    return frame == null ? "" : frame.place();
  }

  public boolean isTailCall() {
    return frame != null && frame.tailCalled;
  }

  /** What the caller called the function. */
  public @Nullable VariableName name() {
    return caller == null ? null : VariableName.ofCallee(caller);
  }

  /** The name of a local, counted from 1, or of an extra argument, counted from -1. */
  public @Nullable LuaString localName(int number) {
    if (frame == null || number == 0) {
      return null;
    } else if (number < 0) {
      return number >= -frame.varargs.narg() ? LuaValue.valueOf("(*vararg)") : null;
    }
    return VariableName.local(frame.closure.p, Math.max(frame.pc, 0), number - 1);
  }

  /** The value of a local that has a {@link #localName}. */
  public LuaValue local(int number) {
    Frame owner = Objects.requireNonNull(frame);
    return number < 0 ? owner.varargs.arg(-number) : Frame.plain(owner.registers[number - 1]);
  }

  /** Sets a local that has a {@link #localName}. */
  public void setLocal(int number, LuaValue value) {
    Frame owner = Objects.requireNonNull(frame);
    if (number > 0) {
      owner.registers[number - 1] = value;
    } else {
      LuaValue[] values = new LuaValue[owner.varargs.narg()];
      Arrays.setAll(values, i -> i + 1 == -number ? value : owner.varargs.arg(i + 1));
      owner.varargs = varargsOf(values);
    }
  }
}
