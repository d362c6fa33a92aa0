package dev.keepsake.internal.game;

import dev.keepsake.KeepsakeException;
import dev.keepsake.format.SaveException;
import dev.keepsake.format.spi.OwnCodecs;
import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.persistence.Lifetime;
import dev.keepsake.persistence.spi.Declaration;
import dev.keepsake.persistence.spi.Lifetimes;
import dev.keepsake.spi.Lua;
import dev.keepsake.spi.Steps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;

/**
 * Puts maps aside and brings them back. They are kept in one table, which a save holds like any
 * other, so their number adds nothing to its pause.
 */
public final class MapKeeper {
  private static final LuaValue THREADS = LuaValue.valueOf(OwnCodecs.THREADS);
  private static final LuaValue REMOVED = LuaValue.valueOf(OwnCodecs.REMOVED);

  private final Variables variables;
  private final GameProgress progress;
  private boolean visiting;

  MapKeeper(Variables variables, GameProgress progress) {

    this.variables = variables;
    this.progress = progress;
  }

  public void keep() {
    if (progress.map == null) {
      throw new KeepsakeException(
          "KeepMap cannot be called while no map is running.\nCall it in a handler of NewMap.");
    } else if (progress.keptMaps.rawget(progress.map).isnil()) {
      progress.keptMaps.rawset(progress.map, LuaValue.TRUE);
    }
  }

  /** Drops a kept map, or the running one's mark. Returns whether there was either. */
  public boolean forget(LuaValue name) {
    boolean known = !progress.keptMaps.rawget(name).isnil();
    progress.keptMaps.rawset(name, LuaValue.NIL);
    progress.threads.forget(name);
    return known;
  }

  /** Those that have been put aside, by name. */
  public Map<LuaValue, LuaTable> all() {

    Map<LuaValue, LuaTable> maps = new LinkedHashMap<>();
    Tables.forEach(
        progress.keptMaps,
        (name, entry) ->
            maps.computeIfAbsent(name, unused -> entry instanceof LuaTable table ? table : null));
    return maps;
  }

  boolean has(LuaValue name) {
    return progress.keptMaps.rawget(name).istable();
  }

  /** Ends them all. The running map keeps its mark. */
  void forgetAll() {
    all().keySet().forEach(progress.threads::forget);
    boolean marked =
        progress.map != null && progress.keptMaps.rawget(progress.map) == LuaValue.TRUE;
    progress.keptMaps = new LuaTable();
    if (marked) {
      keep();
    }
  }

  /** Called as the running map ends, while its variables still have their values. */
  void putAsideIfMarked() {
    LuaString name = progress.map;
    if (name != null && progress.keptMaps.rawget(name) == LuaValue.TRUE) {
      LuaTable entry = new LuaTable();
      LuaTable removed = new LuaTable();
      for (Declaration<LuaValue> variable : variables.lifetimes.toKeep(Lifetime.MAP)) {
        put(
            variable.name(),
            variables.get(variable.name()),
            variables.removedFields(variable),
            entry,
            removed);
      }
      variables
          .lifetimes
          .carried()
          .forEach(
              (variable, carried) -> {
                if (carried.lifetime() == Lifetime.MAP) {
                  put(variable, carried.value(), carried.removedFields(), entry, removed);
                }
              });
      entry.rawset(REMOVED, removed.keyCount() == 0 ? LuaValue.NIL : removed);
      putAside(name, entry);
      progress.keptMaps.rawset(name, entry);
    }
  }

  private static void put(
      String variable,
      LuaValue value,
      List<String> removedFields,
      LuaTable entry,
      LuaTable removed) {
    entry.rawset(LuaValue.valueOf(variable), value.optvalue(LuaValue.FALSE));
    removed.rawset(
        LuaValue.valueOf(variable),
        removedFields.isEmpty() ? LuaValue.NIL : Lua.list(removedFields));
  }

  /** Drops a mod's variables from each kept map. */
  void forgetMod(String mod) {
    all()
        .forEach(
            (map, entry) -> {
              valuesIn(entry).keySet().stream()
                  .filter(name -> PathSyntax.modOf(name).equals(mod))
                  .forEach(name -> entry.rawset(LuaValue.valueOf(name), LuaValue.NIL));
              entry.rawset(THREADS, progress.savedThreads.valueOfKept(map));
            });
  }

  private void putAside(LuaValue name, LuaTable entry) {
    progress.threads.putAside(name);
    entry.rawset(THREADS, progress.savedThreads.valueOfKept(name));
  }

  /** Starts the running map as it was left. If an initializer fails, it stays aside. */
  void bringBack(LuaValue name) {
    LuaTable entry = progress.keptMaps.rawget(name).checktable();
    Map<String, LuaValue> values = valuesIn(entry);
    variables.lifetimes.resume(Lifetime.MAP, values);
    values.keySet().stream()
        .filter(variables::isDormant)
        .forEach(
            each ->
                variables.lifetimes.carry(
                    each,
                    new Lifetimes.Carried<>(
                        entry.rawget(LuaValue.valueOf(each)),
                        Lifetime.MAP,
                        removedIn(entry, each))));
    progress.keptMaps.rawset(name, LuaValue.TRUE);
    progress.threads.bringBack(name);
  }

  private static Map<String, LuaValue> valuesIn(LuaTable entry) {
    Map<String, LuaValue> values = new LinkedHashMap<>();
    Tables.forEach(entry, (key, value) -> values.put(key.tojstring(), value));
    values.keySet().removeAll(List.of(OwnCodecs.THREADS, OwnCodecs.REMOVED));
    return values;
  }

  private static List<String> removedIn(LuaTable entry, String variable) {
    return entry.rawget(REMOVED) instanceof LuaTable all
            && all.rawget(LuaValue.valueOf(variable)) instanceof LuaTable fields
        ? Stream.of(fields.keys()).map(key -> fields.rawget(key).tojstring()).toList()
        : List.of();
  }

  /** Takes a save's kept maps, and returns the threads of each. */
  Map<LuaValue, LuaValue> restore(LuaValue saved) {
    LuaTable kept = saved.isnil() ? new LuaTable() : own(saved);
    Tables.forEach(
        kept,
        (name, entry) -> {
          if (!(name instanceof LuaString)
              || (entry == LuaValue.TRUE) != name.equals(progress.map)) {
            throw SaveException.damaged("a kept map has no name, or is the running one");
          } else if (entry != LuaValue.TRUE) {
            kept.rawset(name, own(entry));
          }
        });
    progress.keptMaps = kept;
    Map<LuaValue, LuaValue> threads = new HashMap<>();
    all().forEach((name, entry) -> threads.put(name, entry.rawget(THREADS)));
    return threads;
  }

  /** An edited save could put any table here, such as a definition or a variable's. */
  private static LuaTable own(LuaValue saved) {
    if (!(saved instanceof LuaTable table)) {
      throw SaveException.damaged("a kept map is no table");
    }
    return Lua.copyOf(table);
  }

  /** What {@link #update} did. {@code old} has, by map, the values that it had before. */
  record Update(List<String> defaulted, List<String> discarded, Map<LuaValue, OldValues> old) {
    /** The paths of the values that fixups have read. */
    Stream<String> read() {
      return old.entrySet().stream()
          .flatMap(
              map -> map.getValue().keysRead().stream().map(name -> pathOf(map.getKey(), name)));
    }
  }

  static String pathOf(LuaValue map, String variable) {
    return OwnCodecs.MAPS + Steps.to(map) + "." + variable;
  }

  /**
   * After a load or a reload, gives each kept map its new fields, and discards what no variable
   * takes.
   */
  Update update() {
    Update update = new Update(new ArrayList<>(), new ArrayList<>(), new LinkedHashMap<>());
    all()
        .forEach(
            (map, entry) -> {
              entry.rawset(THREADS, progress.savedThreads.valueOfKept(map));
              Map<String, LuaValue> values = valuesIn(entry);
              values.keySet().removeIf(variables::isDormant);
              update.old.put(map, new OldValues(values));
              values.forEach(
                  (name, value) -> {
                    if (variables.lifetimes.takes(Lifetime.MAP, name)) {
                      variables
                          .fillFields(name, value, removedIn(entry, name))
                          .forEach(path -> update.defaulted.add(pathOf(map, path)));
                    } else {
                      entry.rawset(LuaValue.valueOf(name), LuaValue.NIL);
                      update.discarded.add(pathOf(map, name));
                    }
                  });
            });
    return update;
  }

  /** Whether a kept map's variables are in place, of which the new ones are nil. */
  boolean isVisiting() {
    return visiting;
  }

  /**
   * Calls a fixup's function for each map, with its variables and threads in place.
   *
   * @param old gives what the function gets for a map
   */
  void forEach(LuaValue function, Function<LuaValue, LuaValue> old) {
    if (visiting) {
      throw Phase.notNow("ForEachMap", "inside ForEachMap");
    }
    LuaString running = progress.map;
    if (running != null) {
      function.call(running, old.apply(running));
    }
    Map<String, LuaValue> values = new LinkedHashMap<>();
    variables.lifetimes.declared(Lifetime.MAP).stream()
        .filter(each -> !variables.isDormant(each.name()))
        .forEach(each -> values.put(each.name(), variables.get(each.name())));
    progress.threads.putAside(LuaValue.TRUE);
    visiting = true;
    try {
      for (LuaValue name : all().keySet()) {
        if (progress.keptMaps.rawget(name) instanceof LuaTable entry) {
          visit(
              name.checkstring(),
              entry,
              values.keySet(),
              () -> function.call(name, old.apply(name)));
        }
      }
    } finally {
      visiting = false;
      progress.map = running;
      progress.threads.bringBack(LuaValue.TRUE);
      values.forEach(variables::set);
    }
  }

  private void visit(LuaString name, LuaTable entry, Set<String> names, Runnable step) {
    names.forEach(each -> variables.set(each, entry.rawget(LuaValue.valueOf(each))));
    progress.map = name;
    progress.threads.bringBack(name);
    try {
      variables.lifetimes.asIfRunning(Lifetime.MAP, step);
    } finally {
      for (Declaration<LuaValue> variable : variables.lifetimes.toKeep(Lifetime.MAP)) {
        entry.rawset(LuaValue.valueOf(variable.name()), variables.get(variable.name()));
      }
      putAside(name, entry);
      if (!has(name)) {
        progress.threads.forget(name);
      }
    }
  }

  /** A table that a fixup has carried over from a discarded key is the new variable's record. */
  List<String> fillRenamedFields(Update update) {
    List<String> filled = new ArrayList<>();
    update.old.forEach(
        (map, old) -> {
          if (progress.keptMaps.rawget(map) instanceof LuaTable entry) {
            old.saved()
                .forEach(
                    (former, value) -> {
                      if (!variables.lifetimes.takes(Lifetime.MAP, former) && value.istable()) {
                        valuesIn(entry)
                            .forEach(
                                (name, now) -> {
                                  if (now == value) {
                                    variables
                                        .fillFields(name, now, removedIn(entry, former))
                                        .forEach(path -> filled.add(pathOf(map, path)));
                                  }
                                });
                      }
                    });
          }
        });
    return filled;
  }
}
