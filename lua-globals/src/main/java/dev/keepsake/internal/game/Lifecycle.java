package dev.keepsake.internal.game;

import dev.keepsake.Notice;
import dev.keepsake.format.spi.OwnCodecs;
import dev.keepsake.internal.codec.HeldDefinitions;
import dev.keepsake.internal.definitions.Definition;
import dev.keepsake.internal.definitions.KeptDefinitions;
import dev.keepsake.persistence.Lifetime;
import dev.keepsake.spi.Failures;
import dev.keepsake.spi.Lua;
import dev.keepsake.spi.Steps;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;
import org.luaj.vm2.Varargs;

/** Starts and ends games and maps, and sends their messages. */
public record Lifecycle(
    Phase phase,
    Loading loading,
    Variables variables,
    GameProgress progress,
    Declarations declarations,
    Messages messages,
    LiveDefinitions definitions,
    Warnings warnings,
    Sections sections) {

  /** {@code Msg}. {@code NewGame} and {@code NewMap} first start their lifetimes. */
  public void send(String message, Varargs arguments) {
    if (message.equals("NewGame")) {
      startGame(arguments.arg1());
    } else if (message.equals("NewMap")) {
      startMap(arguments.arg1());
    }
    messages.send(message, arguments);
  }

  public void newGame(LuaValue settings) {
    if (settings.toboolean() && !settings.istable()) {
      throw Lua.wrongType("NewGame's settings", "a table", settings);
    }
    requireSettled("NewGame");
    // First, so that the settings are not taken for a part of the scripts.
    loading.finish();
    doneGame();
    LuaValue game = settings.istable() ? settings : new LuaTable();
    variables.set(Variables.GAME, game);
    send("NewGame", game);
  }

  private void startGame(LuaValue argument) {
    requireSettled("NewGame");
    loading.finish();
    if (!variables.get(Variables.GAME).toboolean()) {
      variables.set(Variables.GAME, argument.istable() ? argument : new LuaTable());
    }
    if (variables.lifetimes.runs(Lifetime.GAME)) {
      // The game that is being replaced may have changed definitions.
      keepHeldChanges();
      definitions.undo();
    }
    Failures.during("Cannot start the game", () -> sections.parse(List.of()).restore());
    definitions.kept = KeptDefinitions.startingNow(definitions.index);
    variables.maps.forgetAll();
    progress.threads.restartTime();
    progress.random.reseed();
    progress.game =
        new GameProgress.Playthrough(
            UUID.randomUUID().toString(),
            Duration.ZERO,
            System.nanoTime(),
            List.copyOf(declarations.fixups.keySet()),
            List.of(),
            List.of(),
            Set.of());
    start("Cannot start the game", () -> variables.lifetimes.start(Lifetime.GAME));
  }

  public void changeMap(LuaValue name) {
    if (!(name instanceof LuaString)) {
      throw Lua.wrongType("ChangeMap's name", "a string", name);
    }
    requireNotEnding("ChangeMap", Lifetime.MAP);
    doneMap();
    if (variables.maps.has(name)) {
      progress.map = name.checkstring();
      start(
          "Cannot return to the map " + Steps.literal(name), () -> variables.maps.bringBack(name));
      messages.send("ReturnToMap", name);
    } else {
      send("NewMap", name);
    }
  }

  private void startMap(LuaValue name) {
    requireNotEnding("ChangeMap", Lifetime.MAP);
    loading.finish();
    progress.threads.end(Lifetime.MAP);
    Optional.ofNullable(progress.map).ifPresent(variables.maps::forget);
    LuaString map = name instanceof LuaString text ? text : LuaValue.EMPTYSTRING;
    variables.maps.forget(map);
    progress.map = map;
    start(
        "Cannot start the map " + Steps.literal(name),
        () -> variables.lifetimes.start(Lifetime.MAP));
  }

  private void start(String action, Runnable variablesStart) {
    Failures.during(
        action,
        () ->
            forgivingMods(
                () -> {
                  variablesStart.run();
                  progress.threads.followRepeats();
                  return true;
                }));
  }

  /** Runs a step in which a mod's initializer that fails is only reported. */
  <T> T forgivingMods(Supplier<T> step) {
    variables.forgiving =
        failure ->
            warnings
                .notices()
                .send(
                    Notice.Kind.CALLBACK_FAILED,
                    "A mod's variable starts as false, since " + Failures.describe(failure));
    try {
      return step.get();
    } finally {
      variables.forgiving = null;
    }
  }

  /** Lets time pass for the threads. None runs in the middle of a step that must be whole. */
  public void advance(double seconds) {
    if (!phase.isBusy() && !phase.closed) {
      progress.threads.advance(seconds);
    }
  }

  public void doneGame() {
    end(Lifetime.GAME);
  }

  public void doneMap() {
    end(Lifetime.MAP);
  }

  private void end(Lifetime lifetime) {
    phase.requireIdle(doneMessage(lifetime));
    progress.threads.runPutOff();
    boolean gameRan = variables.lifetimes.runs(Lifetime.GAME);
    try {
      variables.lifetimes.end(lifetime, this::announceEnd);
    } finally {
      if (gameRan && !variables.lifetimes.runs(Lifetime.GAME)) {
        definitions.undo();
      }
    }
  }

  /**
   * Sends {@code DoneGame} or {@code DoneMap}. It looks for held changes both before and after,
   * since a handler may let go of a changed definition, or change one.
   */
  private void announceEnd(Lifetime lifetime) {
    List<Definition> unheld = keepHeldChanges(lifetime == Lifetime.GAME);
    messages.send(doneMessage(lifetime), LuaValue.NONE);
    if (messages.isHandled(doneMessage(lifetime))) {
      progress.threads.runPutOff();
      unheld = keepHeldChanges(lifetime == Lifetime.GAME);
    }
    if (lifetime == Lifetime.GAME) {
      warnings.ofUnheld(unheld);
    } else {
      variables.maps.putAsideIfMarked();
    }
  }

  /** Keeps the changed definitions that the variables hold now, and returns the others. */
  List<Definition> keepHeldChanges() {
    return keepHeldChanges(true);
  }

  /** A map's end lets go of nothing that the kept maps hold, so it need not walk them. */
  private List<Definition> keepHeldChanges(boolean withKeptMaps) {
    definitions.finishWalk.run();
    List<Definition> changed = definitions.kept.otherChanged(definitions.index, Moment.NOW);
    if (!changed.isEmpty()) {
      Map<String, LuaValue> saved = variables.saved();
      saved.keySet().removeIf(name -> !withKeptMaps && name.equals(OwnCodecs.MAPS));
      HeldDefinitions.of(saved, definitions.scope(), false);
    }
    return changed.stream().filter(each -> !definitions.kept.contains(each)).toList();
  }

  private static String doneMessage(Lifetime lifetime) {
    return lifetime == Lifetime.GAME ? "DoneGame" : "DoneMap";
  }

  /** Whether any handler would hear of it if all that is running ended. */
  boolean endingIsHandled() {
    return Stream.of(Lifetime.values())
        .anyMatch(each -> variables.lifetimes.runs(each) && messages.isHandled(doneMessage(each)));
  }

  /** Throws if a game or map is ending, which would end whatever the call started as well. */
  void requireSettled(String call) {
    requireNotEnding(call, Lifetime.MAP);
    requireNotEnding(call, Lifetime.GAME);
  }

  private void requireNotEnding(String call, Lifetime lifetime) {
    phase.requireIdle(call);
    if (variables.lifetimes.isEnding(lifetime)) {
      throw Phase.notNow(call, "by a handler of " + doneMessage(lifetime));
    }
  }
}
