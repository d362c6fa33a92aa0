package dev.keepsake.internal.values;

import static org.luaj.vm2.LuaValue.NIL;

import dev.keepsake.KeepsakeException;
import dev.keepsake.spi.Steps;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** Userdata whose fields scripts can read, and not assign. Its text is its {@link #tojstring}. */
abstract class ScriptObject extends LuaValue {
  /** Returns nil for a name that it does not have. */
  abstract LuaValue field(String name);

  @Override
  public abstract String tojstring();

  @Override
  public LuaValue get(LuaValue key) {
    return key instanceof LuaString ? field(key.tojstring()) : NIL;
  }

  @Override
  public final void set(LuaValue key, LuaValue value) {
    throw new KeepsakeException(
        "Cannot assign to " + Steps.literal(key) + " of " + readOnly() + ".");
  }

  /** Ends the refusal of an assignment. */
  String readOnly() {
    return tojstring() + ": it is read-only";
  }

  @Override
  public final int type() {
    return TUSERDATA;
  }

  @Override
  public final String typename() {
    return "userdata";
  }

  /** The arguments of one of its functions, whether that was called with a dot or a colon. */
  final Varargs withoutSelf(Varargs arguments, int wanted) {
    return arguments.arg1() == this && arguments.narg() > wanted ? arguments.subargs(2) : arguments;
  }
}
