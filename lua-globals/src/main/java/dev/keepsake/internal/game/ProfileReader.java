package dev.keepsake.internal.game;

import dev.keepsake.format.SaveFile;
import dev.keepsake.format.spi.BodyReader;
import dev.keepsake.format.spi.proto.Manifest;
import dev.keepsake.format.spi.proto.Variable;
import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.internal.code.Folder;
import dev.keepsake.internal.codec.HeldDefinitions;
import dev.keepsake.internal.definitions.CarriedState;
import dev.keepsake.internal.definitions.Copies;
import dev.keepsake.internal.definitions.KeptDefinitions;
import dev.keepsake.internal.definitions.Missing;
import dev.keepsake.internal.definitions.Restorer;
import dev.keepsake.persistence.LoadReport;
import dev.keepsake.persistence.spi.Declaration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.luaj.vm2.LuaValue;

/**
 * Gives the profile's variables their stored values, or their initial ones. It changes nothing
 * else.
 */
record ProfileReader(Parts game) {
  /**
   * {@code fixups} are all that the profile needs no more, and {@code report} has those that ran.
   */
  record Read(LoadReport report, Set<String> fixups, CarriedState carried, Copies copies) {}

  /** Starts variables afresh. */
  Read initialize(List<Declaration<LuaValue>> wanted) {
    game.variables().lifetimes.initialize(wanted);
    return new Read(
        report(List.of(), wanted.stream().map(Declaration::name).toList(), List.of(), List.of()),
        game.declarations().profileFixups.keySet(),
        CarriedState.NONE,
        Copies.NONE);
  }

  /** {@code leftOut} are the mods whose part of it does not load. */
  Read restore(SaveFile file, List<Declaration<LuaValue>> wanted, Set<String> leftOut) {
    Variables variables = game.variables();
    LiveDefinitions definitions = game.definitions();
    BodyReader body = new BodyReader(file, game.settings().limits());
    Manifest manifest = body.manifest();
    SavedMods mods = new SavedMods(List.of(), leftOut, variables.mods.loaded.keySet());
    DecodedSave decoded = game.loader().decode(body, mods, true);
    Folder code = decoded.code();
    Restorer restorer = new Restorer(new KeptDefinitions(), false, definitions.codecs::alike);
    Copies copies = decoded.restoreDefinitions(restorer, held -> held.today() == null);
    Map<String, LuaValue> saved = decoded.save().finish();
    code.fill((thread, table) -> {});

    Map<String, Variable> entries = new HashMap<>();
    manifest.getVariablesList().forEach(each -> entries.put(each.getName(), each));
    List<String> restored = new ArrayList<>();
    List<String> defaulted = new ArrayList<>();
    Map<String, LuaValue> values = new LinkedHashMap<>();
    for (Declaration<LuaValue> variable : wanted) {
      String name = variable.name();
      Variable entry = leftOut.contains(PathSyntax.modOf(name)) ? null : entries.get(name);
      (entry == null ? defaulted : restored).add(name);
      variables.set(name, entry == null ? LuaValue.FALSE : Objects.requireNonNull(saved.get(name)));
      defaulted.addAll(
          entry == null ? List.of() : variables.fillFields(name, entry.getRemovedFieldsList()));
    }
    variables.lifetimes.initialize(
        wanted.stream().filter(each -> !restored.contains(each.name())).toList());

    Set<String> done = new LinkedHashSet<>(manifest.getFixupsList());
    List<String> ran = new ArrayList<>();
    OldValues old = new OldValues(saved);
    game.declarations()
        .profileFixups
        .forEach(
            (name, fixup) -> {
              boolean joins =
                  !fixup.mod().isEmpty()
                      && saved.keySet().stream()
                          .map(PathSyntax::modOf)
                          .noneMatch(fixup.mod()::equals);
              if (!leftOut.contains(fixup.mod()) && done.add(name) && !joins) {
                game.loader().prepared().fixups().run(name, fixup, old, null);
                ran.add(name);
              }
            });
    for (Declaration<LuaValue> variable : wanted) {
      LuaValue value = variables.get(variable.name());
      values.put(variable.name(), value);
      saved.forEach(
          (former, earlier) -> {
            if (earlier == value && !restored.contains(former)) {
              defaulted.addAll(
                  variables.fillFields(
                      variable.name(),
                      Objects.requireNonNull(entries.get(former)).getRemovedFieldsList()));
            }
          });
    }
    definitions.refuseMissing(values, Missing::faultIn, variables.mods::blame);
    defaulted.addAll(code.objects.defaulted());
    if (!copies.all().isEmpty()) {
      copies =
          copies.only(
              HeldDefinitions.of(
                      values, definitions.scope().withoutChanges(code.carried, copies), false)
                  .copies());
    }
    List<String> copied = restorer.copied(copies);
    game.loader().warnings().ofRestoring(restorer, copied, "profile's load");
    return new Read(report(restored, defaulted, ran, copied), done, code.carried, copies);
  }

  static LoadReport report(
      List<String> restored, List<String> defaulted, List<String> fixups, List<String> copied) {
    return new LoadReport(
        restored, defaulted, List.of(), fixups, copied, List.of(), List.of(), List.of(), List.of(),
        List.of());
  }
}
