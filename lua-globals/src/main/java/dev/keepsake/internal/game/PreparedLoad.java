package dev.keepsake.internal.game;

import dev.keepsake.KeepsakeException;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.format.spi.proto.Manifest;
import dev.keepsake.format.spi.proto.Variable;
import dev.keepsake.internal.codec.Decoded;
import dev.keepsake.internal.codec.HeldDefinitions;
import dev.keepsake.internal.definitions.Copies;
import dev.keepsake.internal.definitions.HeldTable;
import dev.keepsake.persistence.LoadReport;
import dev.keepsake.persistence.spi.Declaration;
import dev.keepsake.spi.Failures;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** Puts a decoded save into the variables, and brings it up to date. {@link Loader} can undo it. */
public final class PreparedLoad {
  /**
   * What a load did.
   *
   * @param readByFixups the saved keys that a fixup read from {@code old}
   * @param copies the definitions that the report lists as copied
   */
  public record Result(LoadReport report, Set<String> readByFixups, List<HeldTable> copies) {}

  private final Engine engine;
  private final Variables variables;
  private final SaveHeader header;
  private final Decoded save;
  private final Manifest manifest;

  private final Map<String, LuaValue> taken = new LinkedHashMap<>();
  private final Set<String> renamed = new HashSet<>();
  private final List<String> restored = new ArrayList<>();
  private final List<String> defaulted = new ArrayList<>();

  PreparedLoad(Engine engine, SaveHeader header, Decoded save) {
    this.engine = engine;
    this.variables = engine.variables;
    this.header = header;
    this.save = save;
    this.manifest = save.manifest();
  }

  Result run() {
    Set<String> done = new LinkedHashSet<>(manifest.getFixupsList());
    List<String> due = engine.program.fixups.keySet().stream().filter(done::add).toList();
    enterWorld(List.copyOf(done));

    List<Declaration<LuaValue>> lacking = takeSavedValues();
    refuseMissing(taken);
    save.selfIndexed().forEach(HeldDefinitions::selfIndex);
    List<String> fields = fillFields();
    variables.initialize(lacking);
    defaulted.addAll(fields);

    OldValues old = new OldValues(save.values(), key -> refuseMissing(saved(key)));
    engine.exclusively(
        "by a fixup",
        () ->
            due.forEach(
                name -> {
                  runFixup(name, old);
                  fillRenamedFields();
                }));
    // What the initializers and fixups drew must not change the game's future.
    engine.world.random.setState(manifest.getRandomState());

    Copies copies =
        engine.world.copies.only(
            MissingValues.held(variables.all(), engine.scope(), save.copies()));
    engine.world.copies = copies;
    List<String> discarded =
        save.values().keySet().stream().filter(key -> !taken.containsKey(key)).toList();
    return new Result(
        new LoadReport(restored, defaulted, discarded, due, copies.names()),
        old.keysRead(),
        copies.outermost());
  }

  private void enterWorld(List<String> fixups) {
    GameProgress world = engine.world;
    world.game =
        new GameProgress.Playthrough(
            header.playthrough(),
            header.playTime(),
            System.nanoTime(),
            fixups,
            Sections.unclaimed(manifest.getSectionsList(), engine.settings.sections()));
    world.map = manifest.hasMap() ? LuaString.valueOf(manifest.getMap().toByteArray()) : null;
    world.random.setState(manifest.getRandomState());
    world.copies = new Copies(save.copies());
  }

  /** Returns the variables that are left to initialize. */
  private List<Declaration<LuaValue>> takeSavedValues() {
    if (!take(Variables.GAME)) {
      variables.set(Variables.GAME, new LuaTable());
    }
    List<Declaration<LuaValue>> lacking = new ArrayList<>();
    for (Declaration<LuaValue> variable : engine.program.variables.all()) {
      String name = variable.name();
      boolean runs = engine.world.runs(variable.lifetime());
      if (runs && variables.isPersistable(name) && take(name)) {
        restored.add(name);
      } else {
        variables.set(name, LuaValue.FALSE);
        if (runs) {
          lacking.add(variable);
        }
      }
    }
    lacking.sort(Comparator.comparing(Declaration::lifetime));
    lacking.forEach(variable -> defaulted.add(variable.name()));
    for (String name : variables.plainGlobals()) {
      if (take(name)) {
        restored.add(name);
      } else {
        variables.set(name, variables.initials.scriptValue(name));
        defaulted.add(name);
      }
    }
    return lacking;
  }

  private boolean take(String name) {
    LuaValue value = save.values().get(name);
    if (value != null) {
      taken.put(name, value);
      variables.set(name, value);
    }
    return value != null;
  }

  private Map<String, LuaValue> saved(String key) {
    return Map.of(key, save.values().getOrDefault(key, LuaValue.NIL));
  }

  private void refuseMissing(Map<String, LuaValue> values) {
    if (!save.complete()) {
      MissingValues.refuseMissing(values, engine.scope(), MissingValues::asMissing);
    }
  }

  private List<String> fillFields() {
    List<String> filled = new ArrayList<>();
    for (Variable saved : manifest.getVariablesList()) {
      Declaration<LuaValue> variable = engine.program.variables.find(saved.getName());
      if (variable != null && taken.containsKey(saved.getName())) {
        filled.addAll(variables.initials.fields.fill(variable, saved.getRemovedFieldsList()));
      }
    }
    return filled;
  }

  /** A table that a fixup has carried over from a discarded key is the new variable's record. */
  private void fillRenamedFields() {
    for (Variable saved : manifest.getVariablesList()) {
      if (!taken.containsKey(saved.getName())
          && save.values().get(saved.getName()) instanceof LuaTable table) {
        for (Declaration<LuaValue> variable : engine.program.variables.all()) {
          if (variables.get(variable.name()) == table && renamed.add(variable.name())) {
            defaulted.addAll(
                variables.initials.fields.fill(variable, saved.getRemovedFieldsList()));
          }
        }
      }
    }
  }

  private void runFixup(String name, LuaTable old) {
    Program.Given fixup = Objects.requireNonNull(engine.program.fixups.get(name));
    try {
      fixup.value().call(old);
    } catch (RuntimeException e) {
      throw new KeepsakeException(
          "the fixup "
              + name
              + " (defined at "
              + fixup.place()
              + ") raised: "
              + Failures.describe(e),
          e);
    }
  }
}
