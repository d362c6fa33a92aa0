package dev.keepsake.internal.game;

import dev.keepsake.KeepsakeException;
import dev.keepsake.Notice;
import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.format.spi.BodyReader;
import dev.keepsake.format.spi.proto.Manifest;
import dev.keepsake.format.spi.proto.Section;
import dev.keepsake.internal.code.Folder;
import dev.keepsake.internal.codec.Decoded;
import dev.keepsake.internal.definitions.CarriedState;
import dev.keepsake.internal.definitions.Changes;
import dev.keepsake.internal.definitions.Definition;
import dev.keepsake.internal.definitions.Resolver;
import dev.keepsake.internal.definitions.Restorer;
import dev.keepsake.internal.scripts.SavedScripts;
import dev.keepsake.persistence.Lifetime;
import dev.keepsake.persistence.spi.Slots;
import dev.keepsake.spi.Failures;
import dev.keepsake.spi.GameProbe;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.luaj.vm2.Moment;

/**
 * Loads, all or nothing. Initializers and fixups see the loaded values as globals, so the load is
 * prepared in place, set aside while the running game ends, and then put back.
 */
public record Loader(
    Settings settings,
    Slots slots,
    Warnings warnings,
    Messages messages,
    Variables variables,
    LiveDefinitions definitions,
    Loading loading,
    Lifecycle lifecycle,
    Saver saver,
    PreparedLoad prepared) {

  public GameProbe.Loaded load(String slot) {
    var load = slots.load(slot);
    return load("Cannot load \"" + slot + "\"", load::read, load::failedToDecode, load::succeeded);
  }

  /** Loads bytes. {@code action} is how an error starts. */
  public GameProbe.Loaded load(String action, Supplier<SaveFile> file) {
    return load(action, file, UnaryOperator.identity(), () -> {});
  }

  private GameProbe.Loaded load(
      String action,
      Supplier<SaveFile> source,
      UnaryOperator<SaveException> explain,
      Runnable succeeded) {
    lifecycle.requireSettled("LoadGame");
    prepared.progress().threads.runPutOff();
    SaveFile file = Failures.during(action, source);
    saver.deliverFinished();
    definitions.finishWalk.run();
    BodyReader body = Failures.during(action, () -> open(file, explain));
    Set<String> turnedOff = new LinkedHashSet<>();
    Map<String, String> reasons = new LinkedHashMap<>();
    for (SaveHeader.Mod mod : file.header().mods()) {
      if (variables.mods.loaded.containsKey(mod.id())
          && mod.savegameVersion() > variables.mods.versionOf(mod.id())) {
        turnedOff.add(mod.id());
        reasons.put(mod.id(), "the save is from a newer version of it, " + mod.version() + ".");
      }
    }
    PreparedLoad.Result result = null;
    while (result == null) {
      variables.mods.addDependents(turnedOff);
      variables.mods.takeBlame();
      try {
        result =
            attempt(
                action,
                file.header(),
                body,
                SavedMods.of(file.header(), variables.mods, turnedOff),
                explain);
      } catch (KeepsakeException e) {
        String mod = variables.mods.takeBlame().filter(turnedOff::add).orElseThrow(() -> e);
        reasons.put(mod, Failures.describe(e).substring(action.length() + 2));
      }
    }
    succeeded.run();
    reasons.forEach(
        (mod, reason) -> warnings.notices().send(Notice.Kind.WARNING, turnedOff(mod, reason)));
    warnings.ofRestoring(result.restorer(), result.report().copied(), "load");
    messages.sendLimited("LoadGame", Metadata.toLua(result.report()));
    return new GameProbe.Loaded(result.report(), result.readByFixups(), reasons);
  }

  private static String turnedOff(String mod, String reason) {
    return "This game goes on without the mod " + mod + ", and keeps what it saved: " + reason;
  }

  /** Replaces the running game with the saved one, or throws and changes nothing. */
  private PreparedLoad.Result attempt(
      String action,
      SaveHeader header,
      BodyReader body,
      SavedMods mods,
      UnaryOperator<SaveException> explain) {
    DecodedSave decoded =
        Failures.during(
            action, () -> explained(() -> decode(body, mods, !mods.dormant().isEmpty()), explain));
    List<Section> savedSections = body.manifest().getSectionsList();
    Sections.Parsed sections =
        Failures.during(action, () -> prepared.sections().parse(savedSections));

    boolean handled = lifecycle.endingIsHandled();
    if (definitions.kept.mayUndoMore(definitions.index)) {
      Failures.during(action, lifecycle::keepHeldChanges);
    }
    Runnable running = checkpoint();
    Runnable runningSections = prepared.sections().checkpoint(List.of());
    Runnable endThreads = prepared.progress().savedThreads.ending();
    Runnable everyDefinition = definitions.index.checkpoint();
    // The handlers of DoneGame and DoneMap must see these as the running game had them.
    Set<Definition> ofBothGames = new LinkedHashSet<>(handled ? definitions.kept.all() : List.of());
    if (handled) {
      decoded.save().held().stream()
          .map(Restorer.Held::today)
          .filter(each -> each != null && !each.isTransient())
          .forEach(ofBothGames::add);
    }
    Runnable asInRunningGame = checkpoint(ofBothGames);
    PreparedLoad.Result result = null;
    try {
      result =
          Failures.during(
              action,
              () -> {
                if (variables.lifetimes.runs(Lifetime.GAME)) {
                  definitions.kept.undo();
                }
                return prepared.run(header, mods, decoded, sections);
              });
    } finally {
      if (result == null) {
        running.run();
        everyDefinition.run();
        definitions.settle();
        runningSections.run();
      }
    }
    if (handled) {
      endRunningGame(
          List.of(running, asInRunningGame, definitions::settle, runningSections),
          ofBothGames,
          savedSections);
    }
    endThreads.run();
    return result;
  }

  /**
   * Decodes a save or the profile. Only the modules that it needs change the game.
   *
   * @param mayCarry whether it may hold an absent mod's state, even if it names nothing of that mod
   */
  DecodedSave decode(BodyReader body, SavedMods mods, boolean mayCarry) {
    Manifest manifest = body.manifest();
    SavedScripts.Match scripts = prepareScripts(manifest, mods);
    Resolver resolver =
        new Resolver(
            definitions.index, manifest.getOtherNamesList(), scripts.same(), scripts.moved());
    Folder code =
        new Folder(
            prepared.vm(),
            definitions.todaysCode(resolver, scripts.moved()::nameToday),
            definitions.index,
            definitions.objects,
            new CarriedState(
                mods::isAbsent, manifest, mayCarry, () -> variables.get("MissingClass")));
    Decoded save = Decoded.of(body, resolver, definitions.scope(), code);
    return new DecodedSave(definitions, save, code, resolver, scripts.same());
  }

  private BodyReader open(SaveFile file, UnaryOperator<SaveException> explain) {
    String tooNew = loading.tooNew(file.header());
    if (tooNew != null) {
      throw new SaveException(SaveException.Reason.TOO_NEW, tooNew, "Update the game to load it.");
    }
    loading.finish();
    loading.limitScripts.run();
    return explained(() -> new BodyReader(file, settings.limits()), explain);
  }

  private static <T> T explained(Supplier<T> decoding, UnaryOperator<SaveException> explain) {
    try {
      return decoding.get();
    } catch (SaveException e) {
      throw explain.apply(e);
    }
  }

  /**
   * A module that the save needs stays loaded if the load fails, but what it drew does not count.
   */
  private SavedScripts.Match prepareScripts(Manifest manifest, SavedMods mods) {
    RandomStreams random = prepared.progress().random;
    long state = random.state();
    try {
      return new SavedScripts(loading.scripts)
          .prepare(
              manifest.getScripts(), definitions.index.scriptsDigest(), mods.dormant()::contains);
    } finally {
      random.setState(state);
    }
  }

  private static Runnable checkpoint(Set<Definition> some) {
    Map<Definition, Changes> then = new LinkedHashMap<>();
    some.forEach(each -> then.put(each, each.changes(Moment.NOW)));
    return () -> then.forEach(Definition::become);
  }

  private Runnable checkpoint() {
    List<Runnable> parts = List.of(variables.checkpoint(), definitions.checkpoint());
    return () -> parts.forEach(Runnable::run);
  }

  /**
   * Both games may hold the same definition table. The handlers see it as the running game had it,
   * and whatever they do to it, the loaded game gets it as the load left it.
   */
  private void endRunningGame(
      List<Runnable> running, Set<Definition> ofBothGames, List<Section> savedSections) {
    lifecycle.keepHeldChanges();
    ofBothGames.addAll(definitions.kept.all());
    List<Runnable> loaded =
        List.of(
            checkpoint(),
            checkpoint(ofBothGames),
            definitions::settle,
            prepared.sections().checkpoint(savedSections));
    running.forEach(Runnable::run);
    try {
      lifecycle.doneGame();
      lifecycle.doneMap();
    } finally {
      loaded.forEach(Runnable::run);
    }
  }
}
