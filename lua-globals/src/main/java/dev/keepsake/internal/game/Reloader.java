package dev.keepsake.internal.game;

import dev.keepsake.Notice;
import dev.keepsake.internal.codec.HeldDefinitions;
import dev.keepsake.internal.definitions.Copies;
import dev.keepsake.internal.definitions.DefinitionIndex;
import dev.keepsake.persistence.LoadReport;
import dev.keepsake.persistence.spi.Declaration;
import dev.keepsake.persistence.spi.Lifetimes;
import dev.keepsake.runtime.LuaText;
import dev.keepsake.spi.Failures;
import dev.keepsake.spi.Lua;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.luaj.vm2.Globals;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;
import org.luaj.vm2.Tables;

/** Runs the scripts again and links the state to them, or changes nothing. */
public record Reloader(
    Globals globals,
    Phase phase,
    Notices notices,
    Messages messages,
    Variables variables,
    Declarations declarations,
    LiveDefinitions definitions,
    Loading loading,
    Lifecycle lifecycle) {

  public LoadReport reload() {
    lifecycle.requireSettled("ReloadLua");
    if (phase.scriptsAreRunning) {
      throw Phase.notNow("ReloadLua", "while the scripts load");
    }
    LoadReport report =
        Failures.during(
            "Cannot reload the scripts",
            () -> {
              loading.surveySoFar();
              return new Attempt().allOrNothing();
            });
    if (!report.copied().isEmpty()) {
      notices.send(
          Notice.Kind.WARNING,
          "After the reload, the state holds its own copy of "
              + String.join(", ", report.copied())
              + ", since the scripts now give other contents.\nTo follow the scripts instead, pass the definition to Permanent.");
    }
    boolean outer = phase.announcingReload;
    phase.announcingReload = true;
    try {
      messages.send("ReloadLua", Metadata.toLua(report));
    } finally {
      phase.announcingReload = outer;
    }
    return report;
  }

  /** All that a script can reach. */
  private List<LuaValue> roots() {
    List<LuaValue> roots = new ArrayList<>(List.of(globals));
    for (Declaration<LuaValue> variable : variables.lifetimes.declared()) {
      roots.add(variable.initial());
      roots.add(Objects.requireNonNullElse(variable.metatable(), LuaValue.NIL));
    }
    messages.handlers.values().forEach(roots::addAll);
    roots.addAll(Declarations.values(declarations.permanents).values());
    roots.addAll(Declarations.values(declarations.fixups).values());
    return roots;
  }

  /** One reload. Its fields describe the moment before the scripts run. */
  private final class Attempt {
    private final DefinitionIndex oldIndex = definitions.index;
    private final Reachable existing = new Reachable(roots());
    private final Map<String, LuaValue> values = variables.all();
    private final HeldDefinitions held = new HeldDefinitions(values, definitions.scope());
    private final List<Declaration<LuaValue>> declared = variables.lifetimes.declared();
    private final List<String> plainGlobals = variables.plainGlobals();
    private final Map<String, List<LuaValue>> othersHandlers =
        messages.addedByOthers(loading.scripts::made);
    private final Map<String, Declarations.Given> permanents = declarations.permanents;
    private final Map<String, Declarations.Given> fixups = declarations.fixups;
    private final Map<String, List<String>> removedFields = new HashMap<>();
    private final Set<LuaValue> changed = Lua.identitySet();

    LoadReport allOrNothing() {
      declared.forEach(each -> removedFields.put(each.name(), variables.removedFields(each)));
      oldIndex.all().stream()
          .filter(each -> each.isChanged(Moment.NOW))
          .forEach(each -> changed.add(each.value()));
      LuaTable persistable = loading.scriptPersistable;
      List<Runnable> undo =
          new ArrayList<>(
              List.of(
                  existing::restore,
                  variables.checkpoint(),
                  definitions.checkpoint(),
                  () -> loading.scriptPersistable = persistable));
      boolean succeeded = false;
      try {
        undo.add(loading.scripts.forget());
        undo.add(messages.forget());
        undo.add(declarations.forget());
        runScripts();
        LoadReport report = relink();
        succeeded = true;
        return report;
      } finally {
        // No iterator, since the heap may be full until the first step has run.
        for (int i = 0; !succeeded && i < undo.size(); i++) {
          undo.get(i).run();
        }
        for (Extension extension : loading.extensions) {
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
      names.addAll(List.of(loading.scriptPersistable.keys()));
      for (LuaValue name : names) {
        if (persistable.rawget(name) != loading.scriptPersistable.rawget(name)) {
          setInPlay.put(name, persistable.rawget(name));
        }
        persistable.rawset(name, LuaValue.NIL);
      }

      variables.lifetimes.forgetDeclarations();
      variables.set(Loading.VERSION, LuaValue.ZERO);
      loading.runAgain(values);

      for (Declaration<LuaValue> variable : declared) {
        LuaValue name = LuaValue.valueOf(variable.name());
        if (variables.lifetimes.declare(variable) && persistable.rawget(name).isnil()) {
          persistable.rawset(name, earlier.getOrDefault(name, LuaValue.NIL));
        }
      }
      for (String name : plainGlobals) {
        if (persistable.rawget(LuaText.of(name)).isnil()
            && variables.lifetimes.find(name) == null) {
          variables.setPersistable(name, true);
        }
      }
      loading.notePersistable();
      setInPlay.forEach(persistable::rawset);
      // Java, a driver and a console are not run again, so what they added stays.
      othersHandlers.forEach((message, all) -> all.forEach(each -> messages.add(message, each)));
      keepOthers(permanents, declarations.permanents);
      keepOthers(fixups, declarations.fixups);
    }

    private LoadReport relink() {
      loading.survey(value -> existing.contains(value) && oldIndex.find(value) == null, changed);
      HeldDefinitions.Relinked relinked = held.relink(definitions.index);
      for (String name : variables.all().keySet()) {
        LuaValue value = values.get(name);
        if (value != null) {
          variables.set(name, relinked.replacement().apply(value));
        }
      }
      if (!relinked.gone().isEmpty()) {
        definitions.refuseMissing(variables.saved(), relinked.gone()::get);
      }
      definitions.copies = new Copies(definitions.held(variables.all(), relinked.copies()));

      Lifetimes.Outcome<LuaValue> outcome = variables.lifetimes.afterReload(declared, plainGlobals);
      List<String> defaulted = new ArrayList<>(outcome.defaulted());
      for (String name : outcome.restored()) {
        defaulted.addAll(variables.fillFields(name, removedFields.getOrDefault(name, List.of())));
      }
      variables.lifetimes.initialize(outcome.toStart());
      return new LoadReport(List.of(), defaulted, List.of(), List.of(), definitions.copies.names());
    }
  }

  private static void keepOthers(
      Map<String, Declarations.Given> from, Map<String, Declarations.Given> to) {
    from.forEach(
        (name, given) -> {
          if (!given.byScripts()) {
            to.putIfAbsent(name, given);
          }
        });
  }
}
