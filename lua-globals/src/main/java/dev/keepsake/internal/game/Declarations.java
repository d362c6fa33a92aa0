package dev.keepsake.internal.game;

import dev.keepsake.KeepsakeException;
import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.internal.definitions.NamePolicy;
import dev.keepsake.internal.game.Declarations.Given;
import dev.keepsake.internal.threads.Scheduler;
import dev.keepsake.persistence.Lifetime;
import dev.keepsake.persistence.spi.Declaration;
import dev.keepsake.runtime.LuaText;
import dev.keepsake.runtime.Vm;
import dev.keepsake.spi.Lua;
import dev.keepsake.spi.Steps;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;

/** Checks and records what the scripts declare: variables, permanent names and fixups. */
public final class Declarations {
  private static final String LUA_NAMES =
      "and break do else elseif end false for function goto if in local nil not or repeat return"
          + " then true until while _ENV _G bit32 coroutine debug io luajava math os package"
          + " require string table";

  private static final double SHORTEST_REPEAT = 0.01;

  /** Globals that Lua keeps only for old scripts. A game may use these names for its own. */
  private static final List<String> LUA_51_NAMES = List.of("loadstring", "module", "unpack");

  /**
   * A value under a name.
   *
   * @param place where it was given, as {@code file:line}
   * @param byScripts false if Java, a driver or a console gave it, which no reload runs again
   */
  record Given(LuaValue value, String place, boolean byScripts) {}

  Map<String, Given> fixups = new LinkedHashMap<>();
  Map<String, Given> permanents = new LinkedHashMap<>();

  private Map<String, Given> repeats = new LinkedHashMap<>();
  private final Set<String> reserved = new HashSet<>(List.of(LUA_NAMES.split(" ", -1)));

  private final Vm vm;
  private final Phase phase;
  private final Notices notices;
  private final Variables variables;
  private final NamePolicy policy;
  private final Scheduler threads;

  Declarations(
      Vm vm,
      Phase phase,
      Notices notices,
      Variables variables,
      NamePolicy policy,
      Scheduler threads) {
    this.threads = threads;
    this.vm = vm;
    this.phase = phase;
    this.notices = notices;
    this.variables = variables;
    this.policy = policy;
  }

  /**
   * Drops the permanent names, the fixups and the scripts' repeats. Returns what brings them back.
   */
  Runnable forget() {
    Map<String, Given> fixupsThen = fixups;
    Map<String, Given> permanentsThen = permanents;
    fixups = new LinkedHashMap<>();
    permanents = new LinkedHashMap<>();
    Map<String, Given> repeatsThen = repeats;
    Map<String, Scheduler.Repeat> scheduledThen = threads.repeats;
    repeats = new LinkedHashMap<>(repeats);
    repeats.values().removeIf(Given::byScripts);
    threads.repeats = new LinkedHashMap<>(scheduledThen);
    threads.repeats.keySet().retainAll(repeats.keySet());
    return () -> {
      repeats = repeatsThen;
      threads.repeats = scheduledThen;
      fixups = fixupsThen;
      permanents = permanentsThen;
    };
  }

  static Map<String, LuaValue> values(Map<String, Given> given) {
    Map<String, LuaValue> values = new LinkedHashMap<>();
    given.forEach((name, each) -> values.put(name, each.value()));
    return values;
  }

  /** Takes the globals that exist now as Lua's and Keepsake's. */
  void reserveGlobals(Predicate<String> optional) {
    for (LuaValue name : vm.globals().keys()) {
      reserved.add(name.tojstring());
    }
    LUA_51_NAMES.forEach(reserved::remove);
    reserved.removeIf(optional);
  }

  public void variable(Lifetime lifetime, String name, LuaValue initial, LuaValue metatable) {
    String action = "Cannot declare " + name;
    if (!PathSyntax.isIdentifier(name)) {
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
    Declaration<LuaValue> earlier = variables.lifetimes.find(name);
    if (earlier != null) {
      throw twice(action, declaration.place(), earlier.place());
    }
    requireLoading(action, "a fresh start would discard its saved value");
    variables.declare(declaration);
  }

  public LuaValue permanent(String name, LuaValue value) {
    String action = "Cannot make \"" + name + "\" permanent";
    String withheld = policy.withheldName(value);
    if (name.isEmpty() || value.isnil() || value.isthread()) {
      throw new KeepsakeException(
          action
              + ": its "
              + (name.isEmpty() ? "name is empty" : "value is " + Steps.literal(value))
              + ".\nGive Permanent a name, and a table, function or userdata that exists by then.");
    } else if (withheld != null) {
      notices.warnOnce(
          "permanent " + name,
          () ->
              "Permanent(\""
                  + name
                  + "\") has no effect: any save could then reach "
                  + withheld
                  + ".\nPass only the functions that saves need.");
      return value;
    }
    Given earlier = permanents.get(name);
    if (earlier == null || !Tables.same(earlier.value(), value)) {
      give(permanents, name, value, action);
    }
    return value;
  }

  public void fixup(String name, LuaValue function) {
    if (!function.isfunction()) {
      throw Lua.wrongType("SavegameFixups." + name, "a function", function);
    }
    give(fixups, name, function, "Cannot define the fixup " + name);
  }

  /** {@code call} is what errors call the declaration. */
  public void repeat(String call, String name, Scheduler.Repeat repeat) {
    if (!(repeat.period() >= SHORTEST_REPEAT && Double.isFinite(repeat.period()))) {
      throw Lua.wrongType(
          call + "'s time",
          "at least " + SHORTEST_REPEAT + " milliseconds",
          LuaValue.valueOf(repeat.period()));
    } else if (!repeat.function().isfunction()) {
      throw Lua.wrongType("What " + call + " calls", "a function", repeat.function());
    }
    give(repeats, name, repeat.function(), "Cannot declare the repeat " + name);
    threads.repeats.put(name, repeat);
  }

  /** A copy of the fixups, for a script to look at. */
  LuaTable fixups() {
    LuaTable table = new LuaTable();
    fixups.forEach((name, fixup) -> table.rawset(LuaText.of(name), fixup.value()));
    return table;
  }

  private void give(Map<String, Given> names, String name, LuaValue value, String action) {
    Given earlier = names.get(name);
    if (earlier != null) {
      throw twice(action, place(), earlier.place());
    }
    if (names != permanents || !phase.moduleIsLoading) {
      requireLoading(action, "a fresh start would not have it");
    }
    names.put(name, new Given(value, place(), phase.scriptsAreRunning || phase.moduleIsLoading));
  }

  private String place() {
    String where = vm.where();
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
    if (!phase.loading) {
      throw new KeepsakeException(
          action
              + " once the scripts have loaded: "
              + otherwise
              + ".\nDo it at the top level of a script, before the first game, map or load starts.");
    }
  }
}
