package dev.keepsake.internal.game;

import dev.keepsake.KeepsakeException;
import dev.keepsake.persistence.Lifetime;
import dev.keepsake.spi.Failures;
import dev.keepsake.spi.Lua;
import dev.keepsake.spi.Steps;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** Starts and ends games and maps, and sends their messages. */
public record Lifecycle(
    Phase phase,
    Loading loading,
    Variables variables,
    GameProgress progress,
    Declarations declarations,
    Messages messages) {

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
    progress.random.reseed();
    progress.game =
        new GameProgress.Playthrough(
            UUID.randomUUID().toString(),
            Duration.ZERO,
            System.nanoTime(),
            List.copyOf(declarations.fixups.keySet()),
            List.of());
    start(Lifetime.GAME, "Cannot start the game");
  }

  public void changeMap(LuaValue name) {
    if (!(name instanceof LuaString)) {
      throw Lua.wrongType("ChangeMap's name", "a string", name);
    }
    requireNotEnding("ChangeMap", Lifetime.MAP);
    doneMap();
    send("NewMap", name);
  }

  private void startMap(LuaValue name) {
    requireNotEnding("ChangeMap", Lifetime.MAP);
    loading.finish();
    progress.map = name instanceof LuaString text ? text : LuaValue.EMPTYSTRING;
    start(Lifetime.MAP, "Cannot start the map " + Steps.literal(name));
  }

  private void start(Lifetime lifetime, String action) {
    try {
      variables.lifetimes.start(lifetime);
    } catch (KeepsakeException e) {
      throw Failures.of(action, e);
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
    variables.lifetimes.end(lifetime, ending -> messages.send(doneMessage(ending), LuaValue.NONE));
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
