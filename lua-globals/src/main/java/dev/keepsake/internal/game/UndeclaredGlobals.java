package dev.keepsake.internal.game;

import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.persistence.spi.Declaration;
import dev.keepsake.runtime.Vm;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;

/**
 * Warns of globals that play creates or reads though nothing declared them, or changes though no
 * save holds them. The table of globals calls this itself, so its metatable stays free for the
 * game.
 */
final class UndeclaredGlobals implements Tables.Watcher {
  /**
   * A write to a global, and what the scripts had left there: null while they are still loading.
   */
  private record Write(String place, @Nullable LuaValue original) {}

  private final Map<LuaValue, Write> writes = new LinkedHashMap<>();
  private final List<UndeclaredGlobals> ofMods = new ArrayList<>();
  private final String mod;
  private final LuaTable globals;
  private final Vm vm;
  private final Phase phase;
  private final Notices notices;
  private final Variables variables;

  UndeclaredGlobals(Vm vm, Phase phase, Notices notices, Variables variables) {
    this("", vm.globals(), vm, phase, notices, variables);
  }

  private UndeclaredGlobals(
      String mod, LuaTable globals, Vm vm, Phase phase, Notices notices, Variables variables) {
    this.mod = mod;
    this.globals = globals;
    this.vm = vm;
    this.phase = phase;
    this.notices = notices;
    this.variables = variables;
  }

  /** Does the same for a mod's globals. */
  void watch(String id, LuaTable table) {
    UndeclaredGlobals watcher = new UndeclaredGlobals(id, table, vm, phase, notices, variables);
    ofMods.add(watcher);
    Tables.watch(table, watcher);
  }

  private String nameOf(LuaValue key) {
    return PathSyntax.inMod(mod, key.tojstring());
  }

  private boolean isLoading() {
    return phase.loading || phase.moduleIsLoading;
  }

  /**
   * Notes where a global is assigned. The interpreter reports each instruction only once, so one
   * that runs while the scripts load is noted too: play may run it again unheard.
   */
  @Override
  public void replacing(LuaValue key) {
    Write known = writes.get(key);
    if (key instanceof LuaString && (known == null || (isLoading() && known.original != null))) {
      writes.put(key, new Write(vm.where(), isLoading() ? null : globals.rawget(key)));
    }
  }

  /**
   * Takes the values that the scripts have just written, or else all values, as the scripts' own.
   */
  void settle(boolean all) {
    ofMods.forEach(each -> each.settle(all));
    writes.replaceAll(
        (key, write) ->
            all || write.original == null ? new Write(write.place, globals.rawget(key)) : write);
  }

  /** Warns of the plain globals that play has changed. */
  void warnOfChanges() {
    ofMods.forEach(UndeclaredGlobals::warnOfChanges);
    writes.forEach(
        (key, write) -> {
          String name = nameOf(key);
          if (write.original != null
              && !Tables.same(write.original, globals.rawget(key))
              && variables.lifetimes.find(name) == null
              && !name.equals(Variables.GAME)
              && !variables.isPersistable(name)
              && !variables.isExcluded(name)) {
            notices.warnOnce(
                "global " + name,
                () ->
                    write.place
                        + ": play changed the global "
                        + name
                        + ", which no save holds.\n"
                        + "To save it, declare it: GameVar(\""
                        + key
                        + "\", ...)\nTo keep it out: PersistableGlobals."
                        + key
                        + " = false");
          }
        });
  }

  @Override
  public void missed(LuaValue key, boolean creating) {
    if (isLoading() || variables.maps.isVisiting() || !(key instanceof LuaString)) {
      return;
    }
    String name = nameOf(key);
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
