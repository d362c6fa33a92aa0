package dev.keepsake.internal.game;

import dev.keepsake.KeepsakeException;
import dev.keepsake.Notice;
import dev.keepsake.internal.codec.HeldDefinitions;
import dev.keepsake.internal.definitions.Copies;
import dev.keepsake.internal.definitions.DefinitionIndex;
import dev.keepsake.internal.definitions.HeldTable;
import dev.keepsake.persistence.Lifetime;
import dev.keepsake.persistence.LoadReport;
import dev.keepsake.persistence.spi.Declaration;
import dev.keepsake.runtime.LuaText;
import dev.keepsake.spi.Failures;
import dev.keepsake.spi.Lua;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;
import org.luaj.vm2.Tables;

/** One reload: it runs the scripts again and links the state to them, or changes nothing. */
public final class Reloader {
  private final Engine engine;
  private final Variables variables;

  // All of these describe the moment before the scripts run.
  private final Program before;
  private final DefinitionIndex oldIndex;
  private final Reachable existing;
  private final HeldDefinitions holdings;
  private final Map<String, LuaValue> values;
  private final List<String> plainGlobals;
  private final Map<String, List<String>> removedFields = new HashMap<>();
  private final Set<LuaValue> changed = Lua.identitySet();

  private Reloader(Engine engine) {
    this.engine = engine;
    variables = engine.variables;
    before = engine.program;
    oldIndex = engine.loading.index();
    existing = new Reachable(engine);
    values = variables.all();
    plainGlobals = variables.plainGlobals();
    holdings = new HeldDefinitions(values, engine.scope());
    for (Declaration<LuaValue> variable : before.variables.all()) {
      removedFields.put(variable.name(), variables.initials.fields.removed(variable));
    }
    oldIndex.all().stream()
        .filter(each -> each.isChanged(Moment.NOW))
        .forEach(each -> changed.add(each.value()));
  }

  public static LoadReport reload(Engine engine) {
    engine.lifecycle.requireSettled("ReloadLua");
    if (engine.loading.scriptsAreRunning()) {
      throw new KeepsakeException(
          "ReloadLua cannot be called while the scripts load.\nCall it once that has finished.");
    }
    LoadReport report =
        Failures.during(
            "Cannot reload the scripts",
            () -> {
              engine.loading.surveySoFar();
              return new Reloader(engine).allOrNothing();
            });
    if (!report.copied().isEmpty()) {
      engine.notice(
          Notice.Kind.WARNING,
          "After the reload, the state holds its own copy of "
              + String.join(", ", report.copied())
              + ", since the scripts now give other contents.\nTo follow the scripts instead, pass the definition to Permanent.");
    }
    engine.loading.announceReload(LuaApi.toLua(report));
    return report;
  }

  private LoadReport allOrNothing() {
    List<Runnable> undo =
        List.of(
            existing::restore,
            engine.world.checkpoint(),
            engine.loading.checkpoint(),
            engine.scripts.forget(),
            () -> engine.program = before);
    boolean succeeded = false;
    try {
      runScripts();
      LoadReport report = relink();
      succeeded = true;
      return report;
    } finally {
      if (!succeeded) {
        for (int i = 0; i < undo.size(); i++) {
          undo.get(i).run();
        }
      }
      for (Extension extension : engine.extensions) {
        extension.afterReload(succeeded);
      }
    }
  }

  private void runScripts() {
    LuaTable persistable = variables.persistable;
    Map<LuaValue, LuaValue> setInPlay = new LinkedHashMap<>();
    Map<LuaValue, LuaValue> earlier = new LinkedHashMap<>();
    Tables.forEach(persistable, earlier::put);
    Set<LuaValue> names = new LinkedHashSet<>(earlier.keySet());
    names.addAll(List.of(engine.loading.scriptPersistable().keys()));
    for (LuaValue name : names) {
      if (persistable.rawget(name) != engine.loading.scriptPersistable().rawget(name)) {
        setInPlay.put(name, persistable.rawget(name));
      }
      persistable.rawset(name, LuaValue.NIL);
    }

    engine.program = new Program();
    variables.set(Loading.VERSION, LuaValue.ZERO);
    engine.loading.runAgain(values);

    for (Declaration<LuaValue> variable : before.variables.all()) {
      LuaValue name = LuaValue.valueOf(variable.name());
      if (engine.program.variables.declare(variable) == null && persistable.rawget(name).isnil()) {
        persistable.rawset(name, earlier.getOrDefault(name, LuaValue.NIL));
      }
    }
    for (String name : plainGlobals) {
      if (persistable.rawget(LuaText.of(name)).isnil()
          && engine.program.variables.find(name) == null) {
        variables.setPersistable(name, true);
      }
    }
    engine.loading.notePersistable();
    setInPlay.forEach(persistable::rawset);
    keepWhatOthersAdded();
  }

  /** Java, a driver and a console are not run again, so what they added stays. */
  private void keepWhatOthersAdded() {
    before.handlers.forEach(
        (message, handlers) ->
            handlers.stream()
                .filter(handler -> !before.scriptHandlers.contains(handler))
                .filter(handler -> !engine.scripts.made(handler))
                .forEach(handler -> engine.messages.add(message, handler)));
    keepGiven(before.permanents, engine.program.permanents);
    keepGiven(before.fixups, engine.program.fixups);
  }

  private static void keepGiven(Map<String, Program.Given> from, Map<String, Program.Given> to) {
    from.forEach(
        (name, given) -> {
          if (!given.byScripts()) {
            to.putIfAbsent(name, given);
          }
        });
  }

  private LoadReport relink() {
    engine.loading.survey(
        value -> existing.contains(value) && oldIndex.find(value) == null, changed);

    HeldDefinitions.Relinked relinked = holdings.relink(engine.loading.index());
    for (String name : variables.all().keySet()) {
      LuaValue value = values.get(name);
      if (value != null) {
        variables.set(name, relinked.replacement().apply(value));
      }
    }
    if (!relinked.gone().isEmpty()) {
      MissingValues.refuseMissing(variables.saved(), engine.scope(), relinked.gone()::get);
    }
    List<HeldTable> copies = MissingValues.held(variables.all(), engine.scope(), relinked.copies());
    engine.world.copies = new Copies(copies);
    List<String> defaulted = initializeNew();
    return new LoadReport(List.of(), defaulted, List.of(), List.of(), engine.world.copies.names());
  }

  /** Starts the variables whose lifetime runs now and did not before, and fills new fields. */
  private List<String> initializeNew() {
    List<Declaration<LuaValue>> starting = new ArrayList<>();
    List<String> fields = new ArrayList<>();
    for (Lifetime lifetime : Lifetime.values()) {
      for (Declaration<LuaValue> variable : engine.program.variables.of(lifetime)) {
        Declaration<LuaValue> old = before.variables.find(variable.name());
        boolean ran =
            old == null
                ? plainGlobals.contains(variable.name())
                : engine.world.runs(old.lifetime());
        if (ran && engine.world.runs(lifetime)) {
          List<String> removed = removedFields.getOrDefault(variable.name(), List.of());
          fields.addAll(variables.initials.fields.fill(variable, removed));
        } else {
          variables.set(variable.name(), LuaValue.FALSE);
          if (engine.world.runs(lifetime)) {
            starting.add(variable);
          }
        }
      }
    }
    variables.initialize(starting);
    List<String> defaulted = new ArrayList<>(starting.stream().map(Declaration::name).toList());
    defaulted.addAll(fields);
    return defaulted;
  }
}
