package dev.keepsake.internal.game;

import dev.keepsake.format.SaveHeader;
import dev.keepsake.format.spi.OwnCodecs;
import dev.keepsake.format.spi.proto.Manifest;
import dev.keepsake.format.spi.proto.Section;
import dev.keepsake.format.spi.proto.Variable;
import dev.keepsake.internal.code.Folder;
import dev.keepsake.internal.codec.Decoded;
import dev.keepsake.internal.codec.HeldDefinitions;
import dev.keepsake.internal.definitions.KeptDefinitions;
import dev.keepsake.internal.definitions.Missing;
import dev.keepsake.internal.definitions.Restorer;
import dev.keepsake.persistence.Lifetime;
import dev.keepsake.persistence.LoadReport;
import dev.keepsake.persistence.spi.Declaration;
import dev.keepsake.persistence.spi.Lifetimes;
import dev.keepsake.runtime.Vm;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** Puts a decoded save into the variables, and brings it up to date. {@link Loader} can undo it. */
record PreparedLoad(
    Vm vm,
    Fixups fixups,
    Variables variables,
    GameProgress progress,
    LiveDefinitions definitions,
    Declarations declarations,
    Sections sections) {
  /** What a load did, and what it has to warn of. */
  record Result(LoadReport report, Set<String> readByFixups, Restorer restorer) {}

  Result run(SaveHeader header, SavedMods mods, DecodedSave decoded, Sections.Parsed parsed) {
    Decoded save = decoded.save();
    Folder code = decoded.code();
    Manifest manifest = save.manifest();
    Set<String> done = new LinkedHashSet<>(manifest.getFixupsList());
    List<String> due = new ArrayList<>();
    List<String> dueOfGame = new ArrayList<>();
    declarations.fixups.forEach(
        (name, fixup) -> {
          if (!mods.isAbsent(fixup.mod()) && done.add(name) && !mods.joins(fixup.mod())) {
            due.add(name);
            if (fixup.mod().isEmpty()) {
              dueOfGame.add(name);
            }
          }
        });
    List<SaveHeader.Mod> carried = mods.carried(dueOfGame);
    List<Section> unclaimed = sections.unclaimed(manifest.getSectionsList());
    progress.game =
        new GameProgress.Playthrough(
            header.playthrough(),
            header.playTime(),
            System.nanoTime(),
            List.copyOf(done),
            unclaimed,
            carried,
            mods.dormant());
    progress.map = manifest.hasMap() ? LuaString.valueOf(manifest.getMap().toByteArray()) : null;
    progress.random.setState(manifest.getRandomState());
    Restorer restorer = restoreDefinitions(decoded);

    Map<String, LuaValue> saved = save.finish();
    progress.savedThreads.restore(
        Objects.requireNonNullElse(saved.remove(OwnCodecs.THREADS), LuaValue.NIL),
        variables.maps.restore(
            Objects.requireNonNullElse(saved.remove(OwnCodecs.MAPS), LuaValue.NIL)),
        code::fill);
    progress.threads.followRepeats();

    Map<String, LuaValue> values = new LinkedHashMap<>(saved);
    LuaValue settings = values.remove(Variables.GAME);
    variables.set(Variables.GAME, settings == null ? new LuaTable() : settings);
    Lifetimes.Outcome<LuaValue> outcome =
        variables.lifetimes.restore(
            values,
            manifest.hasMap() ? Set.of(Lifetime.GAME, Lifetime.MAP) : Set.of(Lifetime.GAME));

    carryVariables(manifest, saved);
    definitions.settle();
    List<String> defaulted = new ArrayList<>(outcome.defaulted());
    defaulted.addAll(parsed.restore());
    Set<String> restored = Set.copyOf(outcome.restored());
    for (Variable each : manifest.getVariablesList()) {
      if (restored.contains(each.getName())) {
        defaulted.addAll(variables.fillFields(each.getName(), each.getRemovedFieldsList()));
      }
    }
    MapKeeper.Update kept = variables.maps.update();
    defaulted.addAll(kept.defaulted());
    vm.runLimited(Messages.LOAD_STEPS, () -> variables.lifetimes.initialize(outcome.toStart()));

    restorer.orphans.forEach(saved::putIfAbsent);
    OldValues old = new OldValues(saved);
    Map<LuaValue, Variable> untaken = new IdentityHashMap<>();
    manifest.getVariablesList().stream()
        .filter(each -> !restored.contains(each.getName()) && !variables.isDormant(each.getName()))
        .forEach(each -> untaken.put(values.get(each.getName()), each));
    for (String fixup : due) {
      fixups.run(fixup, Objects.requireNonNull(declarations.fixups.get(fixup)), old, kept.old());
      defaulted.addAll(fillRenamedFields(untaken));
      defaulted.addAll(variables.maps.fillRenamedFields(kept));
    }
    // What the initializers and fixups drew must not change the game's future.
    progress.random.setState(manifest.getRandomState());

    List<String> discarded = new ArrayList<>(outcome.discarded());
    discarded.addAll(kept.discarded());
    if (!save.complete()
        || code.carried.any()
        || code.anyMissing()
        || !definitions.copies.all().isEmpty()) {
      HeldDefinitions held = HeldDefinitions.of(variables.saved(), definitions.scope(), false);
      if (held.anyMissing()) {
        definitions.refuseMissing(
            held.roots(variables.savedWithoutCarried()), Missing::faultIn, variables.mods::blame);
      }
      definitions.copies = definitions.copies.only(held.copies());
      discarded.addAll(restorer.lost(definitions.copies));
    }
    defaulted.addAll(code.objects.defaulted());
    discarded.addAll(code.objects.discarded());
    LoadReport report =
        new LoadReport(
            outcome.restored(),
            defaulted,
            discarded,
            due,
            restorer.copied(definitions.copies),
            restorer.overridden,
            code.retired(),
            unclaimed.stream().map(Section::getName).toList(),
            carried.stream().map(SaveHeader.Mod::id).toList(),
            mods.missedByReturning());
    return new Result(
        report,
        Stream.concat(old.keysRead().stream(), kept.read()).collect(Collectors.toSet()),
        restorer);
  }

  /** Takes the variables of the dormant mods out of the saved ones, which no fixup then sees. */
  private void carryVariables(Manifest manifest, Map<String, LuaValue> saved) {
    for (Variable each : manifest.getVariablesList()) {
      LuaValue value = variables.isDormant(each.getName()) ? saved.remove(each.getName()) : null;
      if (value != null) {
        Lifetime lifetime =
            each.getLifetime() == Variable.Lifetime.MAP ? Lifetime.MAP : Lifetime.GAME;
        variables.lifetimes.carry(
            each.getName(), new Lifetimes.Carried<>(value, lifetime, each.getRemovedFieldsList()));
      }
    }
  }

  private Restorer restoreDefinitions(DecodedSave decoded) {
    definitions.kept = KeptDefinitions.startingNow(definitions.index);
    definitions.kept.carried = decoded.code().carried;
    Restorer restorer =
        new Restorer(definitions.kept, decoded.sameScripts(), definitions.codecs::alike);
    definitions.copies = decoded.restoreDefinitions(restorer, held -> true);
    return restorer;
  }

  /** A table that a fixup has carried over from a discarded key is the new variable's record. */
  private List<String> fillRenamedFields(Map<LuaValue, Variable> untaken) {
    List<String> filled = new ArrayList<>();
    for (Declaration<LuaValue> variable : variables.lifetimes.declared()) {
      Variable saved = untaken.remove(variables.get(variable.name()));
      if (saved != null) {
        filled.addAll(variables.fillFields(variable.name(), saved.getRemovedFieldsList()));
      }
    }
    return filled;
  }
}
