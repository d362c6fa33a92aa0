package dev.keepsake.internal.game;

import dev.keepsake.persistence.spi.Declaration;
import dev.keepsake.runtime.LuaText;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;

/**
 * Warns of globals that play creates or reads though nothing declared them. The table of globals
 * calls this itself, so its metatable stays free for the game.
 */
record UndeclaredGlobals(Engine engine) implements Tables.Watcher {
  @Override
  public void missed(LuaValue key, boolean creating) {
    if (engine.loading.isLoading() || !(key instanceof LuaString)) {
      return;
    }
    String name = LuaText.toJava(key);
    Declaration<LuaValue> variable = engine.program.variables.find(name);
    if (variable != null) {
      warnOfNil(engine, variable);
    } else if (!engine.variables.isPersistable(name) && !engine.variables.isExcluded(name)) {
      engine.warnOnce(
          "global " + name,
          () ->
              place(engine)
                  + (creating
                      ? "the undeclared global "
                          + name
                          + " was created in play, and will not be saved."
                      : "the undeclared global " + name + " was read, and is nil.")
                  + "\nCheck its spelling, make it local, or declare it with GameVar or MapVar.");
    }
  }

  static void warnOfNil(Engine engine, Declaration<LuaValue> variable) {
    engine.warnOnce(
        "global " + variable.name(),
        () ->
            place(engine)
                + "the variable "
                + variable.name()
                + " (declared at "
                + variable.place()
                + ") was set to nil, which makes it look undeclared.\nSet it to false instead.");
  }

  private static String place(Engine engine) {
    String where = engine.vm.where();
    return where.isEmpty() ? "" : where + ": ";
  }
}
