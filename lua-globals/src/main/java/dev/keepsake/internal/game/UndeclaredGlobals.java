package dev.keepsake.internal.game;

import dev.keepsake.persistence.spi.Declaration;
import dev.keepsake.runtime.LuaText;
import dev.keepsake.runtime.Vm;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;

/**
 * Warns of globals that play creates or reads though nothing declared them. The table of globals
 * calls this itself, so its metatable stays free for the game.
 */
record UndeclaredGlobals(Vm vm, Phase phase, Notices notices, Variables variables)
    implements Tables.Watcher {
  @Override
  public void missed(LuaValue key, boolean creating) {
    if (phase.loading || !(key instanceof LuaString)) {
      return;
    }
    String name = LuaText.toJava(key);
    Declaration<LuaValue> variable = variables.lifetimes.find(name);
    if (variable != null) {
      warnOfNil(variable);
    } else if (!variables.isPersistable(name) && !variables.isExcluded(name)) {
      notices.warnOnce(
          "global " + name,
          () ->
              place()
                  + (creating
                      ? "the undeclared global "
                          + name
                          + " was created in play, and will not be saved."
                      : "the undeclared global " + name + " was read, and is nil.")
                  + "\nCheck its spelling, make it local, or declare it with GameVar or MapVar.");
    }
  }

  void warnOfNil(Declaration<LuaValue> variable) {
    notices.warnOnce(
        "global " + variable.name(),
        () ->
            place()
                + "the variable "
                + variable.name()
                + " (declared at "
                + variable.place()
                + ") was set to nil, which makes it look undeclared.\nSet it to false instead.");
  }

  private String place() {
    String where = vm.where();
    return where.isEmpty() ? "" : where + ": ";
  }
}
