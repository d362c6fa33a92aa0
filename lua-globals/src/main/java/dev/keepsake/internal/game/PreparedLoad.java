package dev.keepsake.internal.game;

import dev.keepsake.format.SaveHeader;
import dev.keepsake.format.spi.proto.Manifest;
import dev.keepsake.format.spi.proto.Variable;
import dev.keepsake.internal.codec.Decoded;
import dev.keepsake.internal.codec.HeldDefinitions;
import dev.keepsake.internal.codec.Missing;
import dev.keepsake.internal.definitions.Copies;
import dev.keepsake.persistence.Lifetime;
import dev.keepsake.persistence.LoadReport;
import dev.keepsake.persistence.spi.Declaration;
import dev.keepsake.persistence.spi.Lifetimes;
import dev.keepsake.spi.Failures;
import dev.keepsake.spi.GameProbe;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** Puts a decoded save into the variables, and brings it up to date. {@link Loader} can undo it. */
record PreparedLoad(
    Phase phase,
    Variables variables,
    GameProgress progress,
    LiveDefinitions definitions,
    Declarations declarations,
    List<Sections.Registered<?>> sections) {
  GameProbe.Loaded run(SaveHeader header, Decoded save) {
    Manifest manifest = save.manifest();
    Set<String> done = new LinkedHashSet<>(manifest.getFixupsList());
    List<String> due = declarations.fixups.keySet().stream().filter(done::add).toList();
    progress.game =
        new GameProgress.Playthrough(
            header.playthrough(),
            header.playTime(),
            System.nanoTime(),
            List.copyOf(done),
            Sections.unclaimed(manifest.getSectionsList(), sections));
    progress.map = manifest.hasMap() ? LuaString.valueOf(manifest.getMap().toByteArray()) : null;
    progress.random.setState(manifest.getRandomState());
    definitions.copies = new Copies(save.copies());

    Map<String, LuaValue> values = new LinkedHashMap<>(save.values());
    LuaValue settings = values.remove(Variables.GAME);
    variables.set(Variables.GAME, settings == null ? new LuaTable() : settings);
    Lifetimes.Outcome<LuaValue> outcome =
        variables.lifetimes.restore(
            values,
            manifest.hasMap() ? Set.of(Lifetime.GAME, Lifetime.MAP) : Set.of(Lifetime.GAME));
    refuseMissing(save, key -> !outcome.discarded().contains(key));
    save.selfIndexed().forEach(HeldDefinitions::selfIndex);
    List<String> defaulted = new ArrayList<>(outcome.defaulted());
    Set<String> restored = Set.copyOf(outcome.restored());
    for (Variable saved : manifest.getVariablesList()) {
      if (restored.contains(saved.getName())) {
        defaulted.addAll(variables.fillFields(saved.getName(), saved.getRemovedFieldsList()));
      }
    }
    variables.lifetimes.initialize(outcome.toStart());

    OldValues old = new OldValues(save.values(), key -> refuseMissing(save, key::equals));
    Map<LuaValue, Variable> untaken = new IdentityHashMap<>();
    manifest.getVariablesList().stream()
        .filter(each -> !restored.contains(each.getName()))
        .forEach(each -> untaken.put(values.get(each.getName()), each));
    for (String fixup : due) {
      runFixup(fixup, old);
      defaulted.addAll(fillRenamedFields(untaken));
    }
    // What the initializers and fixups drew must not change the game's future.
    progress.random.setState(manifest.getRandomState());

    Copies copies = definitions.copies.only(definitions.held(variables.all(), save.copies()));
    definitions.copies = copies;
    return new GameProbe.Loaded(
        new LoadReport(outcome.restored(), defaulted, outcome.discarded(), due, copies.names()),
        old.keysRead());
  }

  private void refuseMissing(Decoded save, Predicate<String> needed) {
    if (!save.complete()) {
      Map<String, LuaValue> values = new LinkedHashMap<>(save.values());
      values.keySet().removeIf(needed.negate());
      definitions.refuseMissing(values, value -> value instanceof Missing missing ? missing : null);
    }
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

  private void runFixup(String name, LuaTable old) {
    Declarations.Given fixup = Objects.requireNonNull(declarations.fixups.get(name));
    try {
      phase.exclusively("by a fixup", () -> fixup.value().call(old));
    } catch (RuntimeException e) {
      throw Failures.raised("the fixup " + name + " (defined at " + fixup.place() + ")", e);
    }
  }
}
