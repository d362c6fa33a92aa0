package dev.keepsake.internal.game;

import dev.keepsake.KeepsakeException;
import dev.keepsake.internal.game.Program.Given;
import dev.keepsake.persistence.Lifetime;
import dev.keepsake.persistence.spi.Declaration;
import dev.keepsake.runtime.LuaText;
import dev.keepsake.spi.Lua;
import dev.keepsake.spi.Steps;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;

/** Checks and records what the scripts declare: variables, permanent names and fixups. */
public final class Declarations {
  private static final String LUA_NAMES =
      "and break do else elseif end false for function goto if in local nil not or repeat return"
          + " then true until while _ENV _G bit32 coroutine debug io luajava math os package"
          + " require string table";

  /** Globals that Lua keeps only for old scripts. A game may use these names for its own. */
  private static final List<String> LUA_51_NAMES = List.of("loadstring", "module", "unpack");

  private final Engine engine;
  private final Set<String> reserved = new HashSet<>(List.of(LUA_NAMES.split(" ", -1)));

  Declarations(Engine engine) {
    this.engine = engine;
  }

  /** Takes the globals that exist now as Lua's and Keepsake's. */
  public void reserveGlobals() {
    for (LuaValue name : engine.globals.keys()) {
      reserved.add(name.tojstring());
    }
    LUA_51_NAMES.forEach(reserved::remove);
  }

  public void variable(Lifetime lifetime, String name, LuaValue initial, LuaValue metatable) {
    String action = "Cannot declare " + name;
    if (!Steps.isIdentifier(name)) {
      throw new KeepsakeException(
          "Cannot declare \""
              + name
              + "\": it is not a Lua name.\nUse letters, digits and underscores, and no digit first.");
    } else if (reserved.contains(name)) {
      throw new KeepsakeException(action + ": Lua or Keepsake uses that name.\nChoose another.");
    } else if (!metatable.isnil() && !metatable.istable()) {
      throw Lua.wrongType("The metatable of " + name, "a table", metatable);
    } else if (initial.isthread()) {
      throw Lua.wrongType(
          "The initial value of " + name, "something that a save can hold", initial);
    }
    Declaration<LuaValue> declaration =
        new Declaration<>(
            name,
            lifetime,
            initial.isnil() ? LuaValue.FALSE : initial,
            metatable.isnil() ? null : metatable,
            place());
    Declaration<LuaValue> earlier = engine.program.variables.find(name);
    if (earlier != null) {
      throw twice(action, declaration.place(), earlier.place());
    }
    requireLoading(action, "a fresh start would discard its saved value");
    engine.program.variables.declare(declaration);
    engine.variables.declared(name);
  }

  public LuaValue permanent(String name, LuaValue value) {
    String action = "Cannot make \"" + name + "\" permanent";
    String withheld = engine.offered.withheldName(value);
    if (name.isEmpty() || value.isnil() || value.isthread()) {
      throw new KeepsakeException(
          action
              + ": its "
              + (name.isEmpty() ? "name is empty" : "value is " + Steps.literal(value))
              + ".\nGive Permanent a name, and a table, function or userdata that exists by then.");
    } else if (withheld != null) {
      engine.warnOnce(
          "permanent " + name,
          () ->
              "Permanent(\""
                  + name
                  + "\") has no effect: any save could then reach "
                  + withheld
                  + ".\nPass only the functions that saves need.");
      return value;
    }
    Given earlier = engine.program.permanents.get(name);
    if (earlier == null || !Tables.same(earlier.value(), value)) {
      give(engine.program.permanents, name, value, action);
    }
    return value;
  }

  public void fixup(String name, LuaValue function) {
    if (!function.isfunction()) {
      throw Lua.wrongType("SavegameFixups." + name, "a function", function);
    }
    give(engine.program.fixups, name, function, "Cannot define the fixup " + name);
  }

  /** A copy of the fixups, for a script to look at. */
  LuaTable fixups() {
    LuaTable table = new LuaTable();
    engine.program.fixups.forEach((name, fixup) -> table.rawset(LuaText.of(name), fixup.value()));
    return table;
  }

  private void give(Map<String, Given> names, String name, LuaValue value, String action) {
    Given earlier = names.get(name);
    if (earlier != null) {
      throw twice(action, place(), earlier.place());
    }
    requireLoading(action, "a fresh start would not have it");
    names.put(name, new Given(value, place(), engine.loading.scriptsAreRunning()));
  }

  private String place() {
    String where = engine.vm.where();
    return where.isEmpty() ? "a call from Java" : where;
  }

  private static KeepsakeException twice(String action, String place, String earlier) {
    return new KeepsakeException(
        action
            + " at "
            + place
            + ": that name was already given at "
            + earlier
            + ".\nRemove or rename one of them.");
  }

  private void requireLoading(String action, String otherwise) {
    if (!engine.loading.isLoading()) {
      throw new KeepsakeException(
          action
              + " once the scripts have loaded: "
              + otherwise
              + ".\nDo it at the top level of a script, before the first game, map or load starts.");
    }
  }
}
