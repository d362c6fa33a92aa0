package org.luaj.vm2;

import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.lib.VarArgFunction;

/**
 * A function of the standard library.
 *
 * <p>Not part of LuaJ's API, nor of Keepsake's.
 */
@NullMarked
public final class Builtin extends VarArgFunction {
  /** What a function does with its arguments. */
  public interface Body {
    Varargs apply(Varargs arguments);
  }

  /** A body that can answer for one or two arguments without a list of them. */
  public interface Shortcut {
    /** Returns the one result, or null to leave the call to the body. It never raises. */
    @Nullable LuaValue apply(LuaValue first, @Nullable LuaValue second);
  }

  private final @Nullable Shortcut shortcut;

  /**
   * The interpreter recognizes {@code yield}, {@code pcall} and {@code next} by this, and runs them
   * itself.
   */
  final Body body;

  public Builtin(String name, Body body) {
    this(name, body, null);
  }

  public Builtin(String name, Body body, @Nullable Shortcut shortcut) {
    this.shortcut = shortcut;
    this.name = name;
    this.body = body;
  }

  @Override
  public Varargs invoke(Varargs arguments) {
    return Yield.refuse(apply(arguments));
  }

  /** Whether the value is a library function of that name. */
  public static boolean isNamed(@Nullable LuaValue value, String name) {
    return value instanceof Builtin builtin && builtin.name.equals(name);
  }

  public Body body() {
    return body;
  }

  /** The result for {@code count} arguments in the registers from {@code first} on, or null. */
  @Nullable LuaValue shortcut(LuaValue[] r, int first, int count) {
    return shortcut != null && (count == 1 || count == 2)
        ? shortcut.apply(r[first], count == 2 ? r[first + 1] : null)
        : null;
  }

  /**
   * As {@link #invoke}, but it may return a {@link Yield}, which only the interpreter can act on.
   */
  Varargs apply(Varargs arguments) {
    try {
      return body.apply(arguments);
    } catch (ArgumentError e) {
      throw e.in(this);
    }
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String tojstring() {
    return "function: " + Places.address(this);
  }
}
