package org.luaj.vm2;

import org.jspecify.annotations.NullMarked;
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

  /** The interpreter knows some bodies, and does their work itself. */
  final Body body;

  public Builtin(String name, Body body) {
    this.name = name;
    this.body = body;
  }

  @Override
  public Varargs invoke(Varargs arguments) {
    return Yield.refuse(apply(arguments));
  }

  public Body body() {
    return body;
  }

  /** The interpreter's way in. It alone can act on a {@link Yield}. */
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
