package dev.keepsake.runtime.internal.compiler;

import org.luaj.vm2.LocVars;
import org.luaj.vm2.LuaString;

/** A local variable. */
final class Local {
  final LuaString name;
  final int register;

  /** Its name and scope, as the prototype records them. */
  final LocVars range;

  /** Whether an inner function uses it, so that it must be closed when its scope ends. */
  boolean captured;

  Local(LuaString name, int register) {
    this.name = name;
    this.register = register;
    this.range = new LocVars(name, 0, 0);
  }
}
