package dev.keepsake.internal.game;

import dev.keepsake.KeepsakeException;
import dev.keepsake.persistence.Lifetime;
import dev.keepsake.spi.Failures;
import dev.keepsake.spi.Lua;
import dev.keepsake.spi.Steps;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** Starts and ends games and maps. */
public final class Lifecycle {
  private final Engine engine;
  private boolean gameIsEnding;
  private boolean mapIsEnding;

  Lifecycle(Engine engine) {
    this.engine = engine;
  }

  public void newGame(LuaValue settings) {
    if (settings.toboolean() && !settings.istable()) {
      throw Lua.wrongType("NewGame's settings", "a table", settings);
    }
    requireSettled("NewGame");
    // First, so that the settings are not taken for a part of the scripts.
    engine.loading.finish();
    doneGame();
    LuaValue game = settings.istable() ? settings : new LuaTable();
    engine.variables.set(Variables.GAME, game);
    engine.messages.send("NewGame", game);
  }

  void startGame(LuaValue argument) {
    requireSettled("NewGame");
    engine.loading.finish();
    if (!engine.variables.get(Variables.GAME).toboolean()) {
      engine.variables.set(Variables.GAME, argument.istable() ? argument : new LuaTable());
    }
    engine.world.random.reseed();
    engine.world.game =
        new GameProgress.Playthrough(
            UUID.randomUUID().toString(),
            Duration.ZERO,
            System.nanoTime(),
            List.copyOf(engine.program.fixups.keySet()),
            List.of());
    start(Lifetime.GAME, "Cannot start the game");
  }

  public void changeMap(LuaValue name) {
    if (!(name instanceof LuaString)) {
      throw Lua.wrongType("ChangeMap's name", "a string", name);
    }
    requireNotEnding("ChangeMap", mapIsEnding);
    doneMap();
    engine.messages.send("NewMap", name);
  }

  void startMap(LuaValue name) {
    requireNotEnding("ChangeMap", mapIsEnding);
    engine.loading.finish();
    engine.world.map = name instanceof LuaString text ? text : LuaValue.EMPTYSTRING;
    start(Lifetime.MAP, "Cannot start the map " + Steps.literal(name));
  }

  private void start(Lifetime lifetime, String action) {
    boolean started = false;
    try {
      engine.variables.clear(lifetime);
      engine.variables.initialize(engine.program.variables.of(lifetime));
      started = true;
    } catch (KeepsakeException e) {
      throw Failures.of(action, e);
    } finally {
      if (!started) {
        stop(lifetime);
      }
    }
  }

  public void doneGame() {
    engine.requireIdle("DoneGame");
    if (engine.world.game == null || gameIsEnding) {
      return;
    }
    gameIsEnding = true;
    try {
      doneMap();
      engine.messages.send("DoneGame", LuaValue.NONE);
    } finally {
      gameIsEnding = false;
      stop(Lifetime.GAME);
    }
  }

  public void doneMap() {
    engine.requireIdle("DoneMap");
    if (engine.world.map == null || mapIsEnding) {
      return;
    }
    mapIsEnding = true;
    try {
      engine.messages.send("DoneMap", LuaValue.NONE);
    } finally {
      mapIsEnding = false;
      stop(Lifetime.MAP);
    }
  }

  /** Ends a lifetime with no message. */
  void stop(Lifetime lifetime) {
    engine.variables.clear(lifetime);
    if (lifetime == Lifetime.GAME) {
      engine.variables.set(Variables.GAME, LuaValue.FALSE);
      engine.world.game = null;
    } else {
      engine.world.map = null;
    }
  }

  /** Throws if a game or map is ending, which would end whatever the call started as well. */
  void requireSettled(String call) {
    requireNotEnding(call, gameIsEnding || mapIsEnding);
  }

  private void requireNotEnding(String call, boolean ending) {
    engine.requireIdle(call);
    if (ending) {
      throw new KeepsakeException(
          call
              + " cannot be called by a handler of "
              + (mapIsEnding ? "DoneMap" : "DoneGame")
              + ".\nCall it once that has finished.");
    }
  }
}
