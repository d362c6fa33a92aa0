package dev.keepsake.internal.game;

import dev.keepsake.format.spi.proto.Scripts;
import dev.keepsake.internal.code.Refitter;
import dev.keepsake.internal.codec.HeldDefinitions;
import dev.keepsake.internal.definitions.Copies;
import dev.keepsake.internal.definitions.Definition;
import dev.keepsake.internal.definitions.DefinitionIndex;
import dev.keepsake.internal.definitions.HeldTable;
import dev.keepsake.internal.definitions.Rebase;
import dev.keepsake.internal.definitions.Restorer;
import dev.keepsake.internal.scripts.SavedScripts;
import dev.keepsake.internal.threads.Scheduler;
import dev.keepsake.persistence.LoadReport;
import dev.keepsake.persistence.spi.Declaration;
import dev.keepsake.persistence.spi.Lifetimes;
import dev.keepsake.runtime.References;
import dev.keepsake.runtime.Vm;
import dev.keepsake.spi.Failures;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;
import org.luaj.vm2.Tables;
import org.luaj.vm2.UpValue;

/** Runs the scripts again and links the state to them, or changes nothing. */
public record Reloader(
    Vm vm,
    Scheduler threads,
    Phase phase,
    Warnings warnings,
    Messages messages,
    Variables variables,
    Declarations declarations,
    LiveDefinitions definitions,
    Loading loading,
    Lifecycle lifecycle,
    Supplier<ProfileKeeper> profile) {
  public LoadReport reload() {
    lifecycle.requireSettled("ReloadLua");
    if (phase.scriptsAreRunning) {
      throw Phase.notNow("ReloadLua", "while the scripts load");
    }
    Attempt attempt =
        Failures.during(
            "Cannot reload the scripts",
            () -> {
              loading.surveySoFar();
              return new Attempt();
            });
    LoadReport report = Failures.during("Cannot reload the scripts", attempt::allOrNothing);
    warnings.ofRestoring(Objects.requireNonNull(attempt.restorer), report.copied(), "reload");
    profile.get().start();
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
  List<LuaValue> roots() {
    List<LuaValue> roots = new ArrayList<>(List.of(vm.globals()));
    roots.addAll(threads.all());
    roots.addAll(variables.saved().values());
    roots.addAll(variables.mods.globals.values());
    roots.addAll(definitions.kept.carried.values());
    for (Declaration<LuaValue> variable : variables.lifetimes.declared()) {
      roots.add(variable.initial());
      roots.add(Objects.requireNonNullElse(variable.metatable(), LuaValue.NIL));
    }
    messages.handlers.values().forEach(roots::addAll);
    roots.addAll(Declarations.values(declarations.permanents).values());
    roots.addAll(Declarations.values(declarations.fixups).values());
    roots.addAll(Declarations.values(declarations.profileFixups).values());
    return roots;
  }

  /** One reload. Its fields describe the moment before the scripts run. */
  private final class Attempt {
    private final DefinitionIndex oldIndex = definitions.index;
    private final Relinking relinking =
        new Relinking(definitions, variables.saved(), profile.get().values());
    private final Reachable existing =
        new Reachable(
            Stream.concat(roots().stream(), relinking.heldValues().stream()).toList(),
            definitions.objects);
    private final Map<String, LuaValue> values = variables.all();

    private final List<Declaration<LuaValue>> declared = variables.lifetimes.declared();
    private final List<String> plainGlobals = variables.plainGlobals();
    private final Map<String, List<LuaValue>> othersHandlers =
        messages.addedByOthers(loading.scripts::made);
    private final Map<String, Declarations.Given> permanents = declarations.permanents;
    private final Map<String, Declarations.Given> fixups = declarations.fixups;
    private final Map<String, List<String>> removedFields = new HashMap<>();
    private final Set<String> modsBefore = Set.copyOf(variables.mods.loaded.keySet());
    private final List<String> defaulted = new ArrayList<>();
    private final List<String> discarded = new ArrayList<>();
    private @Nullable Restorer restorer;

    LoadReport allOrNothing() {
      declared.forEach(each -> removedFields.put(each.name(), variables.removedFields(each)));
      warnings.ofUnheld(definitions.kept.otherChanged(oldIndex, Moment.NOW));
      LuaTable persistable = loading.scriptPersistable;
      List<Runnable> undo =
          new ArrayList<>(
              List.of(
                  existing::restore,
                  oldIndex::watchAgain,
                  oldIndex.checkpoint(),
                  variables.checkpoint(),
                  definitions.checkpoint(),
                  variables.mods.checkpoint(),
                  () -> loading.scriptPersistable = persistable));
      boolean succeeded = false;
      try {
        undo.add(loading.scripts.forget());
        undo.add(messages.forget());
        undo.add(declarations.forget());
        undo.add(loading.marks.forget());
        relinking.reset();
        Rebase rebase = new Rebase(oldIndex);
        runScripts();
        survey(rebase);
        Restorer restored = relink();
        restorer = restored;
        succeeded = true;
        Refitter code = relinking.finish(existing);
        definitions.kept.carried.replace(relinking::replacement);
        tickOffFixupsOfNewMods();
        threads.followRepeats();
        warnings.ofUnfit(code.unfit());
        return new LoadReport(
            List.of(),
            defaulted,
            discarded,
            List.of(),
            restored.copied(definitions.copies),
            restored.overridden,
            code.retired(),
            List.of(),
            List.of(),
            List.of());
      } finally {
        // No iterator, since the heap may be full until the first step has run.
        for (int i = 0; !succeeded && i < undo.size(); i++) {
          undo.get(i).run();
        }
        definitions.settle();
        warnings.undeclared().settle(true);
        for (Extension extension : loading.extensions) {
          extension.afterReload(succeeded);
        }
      }
    }

    /** A mod that joins a running game has no old state, so it needs none of its fixups. */
    private void tickOffFixupsOfNewMods() {
      GameProgress progress = lifecycle.progress();
      if (progress.game != null) {
        Set<String> done = new LinkedHashSet<>(progress.game.fixups());
        declarations.fixups.forEach(
            (name, fixup) -> {
              if (!fixup.mod().isEmpty()
                  && !modsBefore.contains(fixup.mod())
                  && !variables.mods.isDormant(fixup.mod())) {
                done.add(name);
              }
            });
        progress.game = progress.game.withMods(List.copyOf(done), progress.game.carried());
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
        if (persistable.rawget(LuaValue.valueOf(name)).isnil()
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

    private void survey(Rebase rebase) {
      loading.survey(
          value -> existing.contains(value) && oldIndex.find(value) == null,
          holder -> {
            Definition earlier =
                holder instanceof UpValue local
                    ? oldIndex.find(local)
                    : oldIndex.find((LuaValue) holder);
            return earlier == null || earlier.isTemplate()
                ? loading.contentsOf(holder)
                : rebase.scriptContents(earlier);
          });
    }

    private Restorer relink() {
      Scripts.Builder needed = Scripts.newBuilder().setDigest(oldIndex.scriptsDigest());
      relinking.lateFiles().forEach(file -> file.addTo(needed));
      relinking.lateFiles().forEach(file -> loading.scripts.require(file.module));
      SavedScripts.Match scripts =
          new SavedScripts(loading.scripts)
              .prepare(needed.build(), definitions.index.scriptsDigest(), mod -> false);
      Restorer restored = relinking.relink(vm, existing, scripts);
      variables.all().keySet().stream()
          .filter(values::containsKey)
          .forEach(name -> variables.set(name, Objects.requireNonNull(values.get(name))));
      Stream.concat(Stream.of(vm.globals()), variables.mods.globals.values().stream())
          .forEach(
              globals ->
                  References.replace(
                      globals, value -> restored.afterMerging(relinking.replacement(value))));
      definitions.settle();

      if (relinking.anyGone()) {
        Stream<HeldTable> copies =
            restored.copies.stream().filter(copy -> relinking.gone(copy.table()) == null);
        definitions.copies = definitions.copies.plus(new Copies(copies.toList()));
        HeldDefinitions held = HeldDefinitions.of(variables.saved(), definitions.scope(), false);
        Map<String, LuaValue> roots = held.roots(variables.savedWithoutCarried());
        roots.putAll(profile.get().values());
        definitions.refuseMissing(roots, relinking::gone, mod -> {});
        definitions.copies = definitions.copies.only(held.copies());
        discarded.addAll(restored.lost(definitions.copies));
      }

      Lifetimes.Outcome<LuaValue> outcome = variables.lifetimes.afterReload(declared, plainGlobals);
      defaulted.addAll(outcome.defaulted());
      for (String name : outcome.restored()) {
        defaulted.addAll(variables.fillFields(name, removedFields.getOrDefault(name, List.of())));
      }
      MapKeeper.Update kept = variables.maps.update();
      defaulted.addAll(kept.defaulted());
      discarded.addAll(kept.discarded());
      variables.lifetimes.initialize(outcome.toStart());
      return restored;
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
