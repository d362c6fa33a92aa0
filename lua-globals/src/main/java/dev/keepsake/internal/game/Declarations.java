package dev.keepsake.internal.game;

import dev.keepsake.KeepsakeException;
import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.internal.definitions.NamePolicy;
import dev.keepsake.internal.game.Declarations.Given;
import dev.keepsake.internal.threads.Scheduler;
import dev.keepsake.persistence.Lifetime;
import dev.keepsake.persistence.spi.Declaration;
import dev.keepsake.runtime.Vm;
import dev.keepsake.spi.Lua;
import dev.keepsake.spi.Steps;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
   * @param mod the one that gave it, or empty
   */
  record Given(LuaValue value, String place, boolean byScripts, String mod) {}

  Map<String, Given> fixups = new LinkedHashMap<>();
  Map<String, Given> profileFixups = new LinkedHashMap<>();
  Map<String, Given> permanents = new LinkedHashMap<>();
  private Map<String, Given> repeats = new LinkedHashMap<>();
  Runnable profileDeclared = () -> {};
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
    Runnable undo = checkpoint();
    fixups = new LinkedHashMap<>();
    profileFixups = new LinkedHashMap<>();
    permanents = new LinkedHashMap<>();
    repeats.values().removeIf(Given::byScripts);
    threads.repeats.keySet().retainAll(repeats.keySet());
    return undo;
  }

  /** Returns what puts them back as they are now. */
  Runnable checkpoint() {
    Map<String, Given> fixupsThen = new LinkedHashMap<>(fixups);
    Map<String, Given> profileFixupsThen = new LinkedHashMap<>(profileFixups);
    Map<String, Given> permanentsThen = new LinkedHashMap<>(permanents);
    Map<String, Given> repeatsThen = new LinkedHashMap<>(repeats);
    Map<String, Scheduler.Repeat> scheduledThen = new LinkedHashMap<>(threads.repeats);
    return () -> {
      repeats = repeatsThen;
      threads.repeats = scheduledThen;
      fixups = fixupsThen;
      profileFixups = profileFixupsThen;
      permanents = permanentsThen;
    };
  }

  /** What a name that is being declared is called outside the mod, if any, that declares it. */
  private String own(String name) {
    return PathSyntax.inMod(variables.mods.declaring(), name);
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
            own(name),
            lifetime,
            initial.isnil() ? LuaValue.FALSE : initial,
            metatable.isnil() ? null : metatable,
            place());
    LuaTable home = variables.mods.globalsOfCaller();
    Declaration<LuaValue> earlier =
        Optional.ofNullable(variables.lifetimes.find(own(name)))
            .orElseGet(() -> variables.at(home, name));
    if (earlier != null) {
      throw twice(action, declaration.place(), earlier.place());
    }
    requireLoading(action, "a fresh start would discard its saved value");
    variables.declare(declaration, home);
    if (lifetime == Lifetime.PROFILE) {
      profileDeclared.run();
    }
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
    Given earlier = permanents.get(own(name));
    if (earlier == null || !Tables.same(earlier.value(), value)) {
      give(permanents, name, value, action);
    }
    return value;
  }

  void fixup(String name, LuaValue function) {
    if (!function.isfunction()) {
      throw Lua.wrongType("SavegameFixups." + name, "a function", function);
    }
    give(fixups, name, function, "Cannot define the fixup " + name);
  }

  void profileFixup(String name, LuaValue function) {
    if (!function.isfunction()) {
      throw Lua.wrongType("ProfileFixups." + name, "a function", function);
    }
    give(profileFixups, name, function, "Cannot define the profile's fixup " + name);
  }

  /** {@code call} is what errors call the declaration. */
  public void repeat(String call, String name, Scheduler.Repeat repeat) {
    if (!(repeat.period() >= SHORTEST_REPEAT && Double.isFinite(repeat.period()))) {
      throw Lua.wrongType(
          call + "'s time",
          "at least " + SHORTEST_REPEAT + " milliseconds",
          LuaValue.valueOf(repeat.period()));
    } else if (repeat.lifetime() == Lifetime.PROFILE) {
      throw new KeepsakeException(call + " belongs to a game or a map, and not to the profile.");
    } else if (!repeat.function().isfunction()) {
      throw Lua.wrongType("What " + call + " calls", "a function", repeat.function());
    }
    give(repeats, name, repeat.function(), "Cannot declare the repeat " + name);
    threads.repeats.put(own(name), repeat);
  }

  /** A copy of some fixups, for a script to look at. A mod sees its own. */
  LuaTable shown(Map<String, Given> all) {
    String mod = variables.mods.declaring();
    LuaTable table = new LuaTable();
    all.forEach(
        (name, fixup) -> {
          if (fixup.mod.equals(mod)) {
            table.rawset(
                LuaValue.valueOf(mod.isEmpty() ? name : PathSyntax.withoutMod(name)),
                fixup.value());
          }
        });
    return table;
  }

  private void give(Map<String, Given> names, String name, LuaValue value, String action) {
    Given earlier = names.get(own(name));
    if (earlier != null) {
      throw twice(action, place(), earlier.place());
    }
    if (names != permanents || !phase.moduleIsLoading) {
      requireLoading(action, "a fresh start would not have it");
    }
    names.put(
        own(name),
        new Given(
            value,
            place(),
            phase.scriptsAreRunning || phase.moduleIsLoading,
            variables.mods.declaring()));
  }

  private String place() {
    String where = vm.where();
    return where.isEmpty() ? Declaration.FROM_JAVA : where;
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
