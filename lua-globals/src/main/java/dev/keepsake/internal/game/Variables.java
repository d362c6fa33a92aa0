package dev.keepsake.internal.game;

import dev.keepsake.KeepsakeException;
import dev.keepsake.format.spi.OwnCodecs;
import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.persistence.Lifetime;
import dev.keepsake.persistence.spi.Declaration;
import dev.keepsake.persistence.spi.Lifetimes;
import dev.keepsake.spi.Failures;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.Globals;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;

/** The values of the variables, which are plain globals, and which of them a save holds. */
public final class Variables implements Lifetimes.Host<LuaValue> {
  /** The game's settings, which are saved like a variable but not declared. */
  static final String GAME = "Game";

  /** {@code PersistableGlobals}. Declaring a variable sets it to true, unless it is false. */
  final LuaTable persistable = new LuaTable();

  final Lifetimes<LuaValue> lifetimes = new Lifetimes<>(this);
  final Initials initials;
  public final MapKeeper maps;
  public final ModState mods;

  /** Hears of a mod's initializer that fails, unless that is to fail the step that it runs in. */
  @Nullable Consumer<KeepsakeException> forgiving;

  /** For a mod's variable that another's helper declared, the globals that the helper uses. */
  private Map<String, LuaTable> homes = new HashMap<>();

  /** While a reload runs the scripts, the values that the variables had before it. */
  Map<String, LuaValue> beforeReload = Map.of();

  private final Globals globals;
  private final Phase phase;
  private final GameProgress progress;

  Variables(Globals globals, Phase phase, GameProgress progress, Initials initials, ModState mods) {
    this.mods = mods;
    this.globals = globals;
    this.phase = phase;
    this.progress = progress;
    this.initials = initials;
    this.maps = new MapKeeper(this, progress);
  }

  /** The globals that hold a variable. A mod's are those of the code that declared it. */
  LuaTable homeOf(String name) {
    return mods.globals.isEmpty()
        ? globals
        : homes.getOrDefault(name, mods.globals.getOrDefault(PathSyntax.modOf(name), globals));
  }

  /** A variable's key in the globals that hold it. */
  LuaValue keyOf(String name) {
    return LuaValue.valueOf(
        mods.globals.containsKey(PathSyntax.modOf(name)) ? PathSyntax.withoutMod(name) : name);
  }

  /** The variable that a key of some globals is, if any. */
  @Nullable Declaration<LuaValue> at(LuaTable home, String key) {
    return Stream.concat(Stream.of(""), mods.globals.keySet().stream())
        .map(mod -> PathSyntax.inMod(mod, key))
        .filter(name -> homeOf(name) == home)
        .map(lifetimes::find)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  LuaValue get(String name) {
    return homeOf(name).rawget(keyOf(name));
  }

  @Override
  public void set(String name, LuaValue value) {
    homeOf(name).rawset(keyOf(name), value);
  }

  @Override
  public void clear(String name) {
    set(name, LuaValue.FALSE);
  }

  /** Adds a variable whose name is free. One that a reload declares again keeps its value. */
  void declare(Declaration<LuaValue> variable, LuaTable home) {
    if (home != homeOf(variable.name())) {
      homes.put(variable.name(), home);
    }
    if (home == globals && homes.containsKey(variable.name())) {
      // So that mods assign it as they do the game's own.
      persistable.rawset(keyOf(variable.name()), LuaValue.FALSE);
    }
    lifetimes.declare(variable);
    if (!beforeReload.containsKey(variable.name())) {
      clear(variable.name());
    }
    if (persistable.rawget(variable.name()).isnil()) {
      setPersistable(variable.name(), true);
    }
  }

  public void setPersistable(String name, boolean saved) {
    persistable.rawset(LuaValue.valueOf(name), LuaValue.valueOf(saved));
  }

  @Override
  public boolean isPersistable(String name) {
    return persistable.rawget(LuaValue.valueOf(name)).toboolean();
  }

  @Override
  public boolean isDormant(String name) {
    return mods.isOfDormant(name);
  }

  /** Whether the scripts said, of a global, that it is not to be saved. */
  boolean isExcluded(String name) {
    return lifetimes.find(name) == null
        ? persistable.rawget(LuaValue.valueOf(name)) == LuaValue.FALSE
        : !isPersistable(name);
  }

  @Override
  public List<String> plainGlobals() {
    return Stream.of(persistable.keys())
        .filter(LuaString.class::isInstance)
        .map(LuaValue::tojstring)
        .filter(
            name ->
                isPersistable(name)
                    && lifetimes.find(name) == null
                    && !name.equals(GAME)
                    && !isDormant(name))
        .toList();
  }

  /**
   * What a save made now holds: {@code Game}, the running variables, plain globals, the threads and
   * the kept maps.
   */
  Map<String, LuaValue> saved() {
    Map<String, LuaValue> values = values(lifetimes::isSaved);
    lifetimes.carried().forEach((name, carried) -> values.put(name, carried.value()));
    LuaValue threads = progress.savedThreads.value();
    if (!threads.isnil()) {
      values.put(OwnCodecs.THREADS, threads);
    }
    if (!progress.keptMaps.next(LuaValue.NIL).isnil(1)) {
      values.put(OwnCodecs.MAPS, progress.keptMaps);
    }
    return values;
  }

  /**
   * As {@link #saved}, without what is only carried, and with each kept map's values by themselves.
   */
  Map<String, LuaValue> savedWithoutCarried() {
    Map<String, LuaValue> values = saved();
    values.keySet().removeIf(name -> isDormant(name) || name.equals(OwnCodecs.MAPS));
    maps.all()
        .forEach(
            (map, entry) ->
                Tables.forEach(
                    entry,
                    (name, value) ->
                        values.computeIfAbsent(
                            MapKeeper.pathOf(map, name.tojstring()),
                            unused -> isDormant(name.tojstring()) ? null : value)));
    return values;
  }

  /** As {@link #saved}, with the variables that are excluded or not running too. */
  Map<String, LuaValue> all() {
    return values(each -> true);
  }

  private Map<String, LuaValue> values(Predicate<Declaration<LuaValue>> wanted) {
    Map<String, LuaValue> values = new LinkedHashMap<>(Map.of(GAME, get(GAME)));
    lifetimes.declared().stream()
        .filter(wanted)
        .forEach(each -> values.put(each.name(), get(each.name())));
    plainGlobals().forEach(name -> values.put(name, get(name)));
    return values;
  }

  /** Returns what puts the variables and the game back as they are now. Tables are not copied. */
  Runnable checkpoint() {
    Map<String, LuaValue> values = all();
    Runnable progressThen = progress.checkpoint();
    Runnable lifetimesThen = declarationsCheckpoint();
    return () -> {
      values.forEach(this::set);
      progressThen.run();
      lifetimesThen.run();
    };
  }

  /** Returns what puts the declarations back as they are now. */
  Runnable declarationsCheckpoint() {
    Runnable lifetimesThen = lifetimes.checkpoint();
    Map<String, LuaTable> homesThen = new HashMap<>(homes);
    return () -> {
      lifetimesThen.run();
      homes = homesThen;
    };
  }

  /** The paths of the fields that a variable's declaration has and its value lacks. */
  List<String> removedFields(Declaration<LuaValue> variable) {
    return initials.fields.removed(variable, get(variable.name()));
  }

  /** Gives a variable the fields that it lacks, but for the removed ones, and names them. */
  List<String> fillFields(String name, Collection<String> removed) {
    return fillFields(name, get(name), removed);
  }

  /** Fills the fields of a variable's value that is not in the globals, such as a kept map's. */
  List<String> fillFields(String name, LuaValue value, Collection<String> removed) {
    Declaration<LuaValue> variable = lifetimes.find(name);
    return variable == null ? List.of() : initials.fields.fill(variable, value, removed);
  }

  @Override
  public LuaValue initialValue(Declaration<LuaValue> variable) {
    LuaValue[] value = {LuaValue.FALSE};
    String mod = PathSyntax.modOf(variable.name());
    try {
      phase.exclusively(
          "by a variable's initializer",
          () -> mods.limitIfMod(mod, () -> value[0] = initials.make(variable)));
    } catch (RuntimeException e) {
      KeepsakeException failure =
          Failures.raised(
              "the initializer of " + variable.name() + " (declared at " + variable.place() + ")",
              e);
      if (mod.isEmpty() || forgiving == null) {
        mods.blame(mod);
        throw failure;
      }
      forgiving.accept(failure);
    }
    return value[0];
  }

  @Override
  public LuaValue scriptValue(String name) {
    return initials.scriptValue(name);
  }

  @Override
  public void stopped(Lifetime lifetime) {
    progress.threads.end(lifetime);
    if (lifetime == Lifetime.GAME) {
      clear(GAME);
      progress.game = null;
      maps.forgetAll();
    } else {
      if (progress.map != null && !maps.has(progress.map)) {
        maps.forget(progress.map);
      }
      progress.map = null;
    }
  }
}
