package org.luaj.vm2;

import org.jspecify.annotations.NullMarked;

/** What a Java function returns to suspend its coroutine. See {@link LuaThread#yielding}. */
@NullMarked
final class Yield extends LuaValue {
  final Varargs values;

  /** Whether it is meant for a scheduler, and not for {@code coroutine.resume}. */
  final boolean toScheduler;

  Yield(Varargs values, boolean toScheduler) {
    this.values = values;
    this.toScheduler = toScheduler;
  }

  /** Passes on a result that Java code is about to take. */
  static <T extends Varargs> T refuse(T results) {
    if (results instanceof Yield) {
      throw acrossJava();
    }
    return results;
  }

  static LuaError acrossJava() {
    return new LuaError("attempt to yield across a C-call boundary");
  }

  @Override
  public int type() {
    return TVALUE;
  }

  @Override
  public String typename() {
    return "yield";
  }
}
