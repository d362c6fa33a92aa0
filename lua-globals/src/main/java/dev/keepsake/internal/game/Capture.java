package dev.keepsake.internal.game;

import com.google.protobuf.ByteString;
import dev.keepsake.KeepsakeException;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.format.spi.proto.Manifest;
import dev.keepsake.format.spi.proto.Variable;
import dev.keepsake.internal.codec.Snapshot;
import dev.keepsake.internal.definitions.Definition;
import dev.keepsake.internal.definitions.DefinitionIndex;
import dev.keepsake.persistence.Lifetime;
import dev.keepsake.persistence.spi.Declaration;
import dev.keepsake.runtime.LuaText;
import dev.keepsake.spi.Failures;
import dev.keepsake.spi.Lua;
import java.util.Map;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;

/** All that a save holds, as it stood at the call. It is encoded once, on any thread. */
record Capture(
    SaveHeader header,
    byte[] thumbnail,
    Manifest.Builder manifest,
    Snapshot snapshot,
    SaveLimits limits,
    boolean inBackground) {

  /**
   * Asks the scripts, sends {@code SaveGameStart}, and takes the snapshot.
   *
   * @param action how an error starts, as in {@code Cannot save "quick"}
   */
  static Capture take(
      Engine engine,
      String action,
      String name,
      SaveHeader.Kind kind,
      LuaValue given,
      boolean inBackground) {
    if (!given.isnil() && !given.istable()) {
      throw Lua.wrongType("A save's metadata", "a table", given);
    }
    GameProgress.Playthrough game = engine.world.game;
    if (game == null) {
      throw new KeepsakeException(
          action + ": no game is running.\nCall NewGame or LoadGame first.");
    }
    LuaTable metadata = new LuaTable();
    if (given instanceof LuaTable table) {
      Tables.forEach(table, metadata::rawset);
    }
    Manifest.Builder manifest = Manifest.newBuilder();
    byte[] thumbnail;
    SaveHeader header;
    try {
      engine.exclusively(
          "while a save is being prepared", () -> prepare(engine, metadata, manifest));
      thumbnail = Metadata.takeThumbnail(metadata);
      header = header(engine, game, name, kind, Metadata.toJava(metadata));
    } catch (RuntimeException e) {
      throw Failures.of(action, e);
    }
    Map<String, LuaValue> values = engine.variables.saved();
    values.forEach((variable, value) -> manifest.addVariables(describe(engine, variable, value)));
    LuaString map = engine.world.map;
    if (map != null) {
      manifest.setMap(ByteString.copyFrom(Lua.bytes(map)));
    }
    manifest.setRandomState(engine.world.random.state());
    manifest.addAllFixups(game.fixups()).addAllSections(game.unclaimed());
    Snapshot snapshot = Snapshot.take(values, engine.scope(), inBackground);
    if (!inBackground) {
      snapshot.requireSavable();
    }
    return new Capture(
        header, thumbnail, manifest, snapshot, engine.settings.limits(), inBackground);
  }

  private static void prepare(Engine engine, LuaTable metadata, Manifest.Builder manifest) {
    LuaTable query = new LuaTable();
    engine.messages.sendOrFail("CanSaveGameQuery", query);
    LuaValue reason = query.rawget("reason");
    if (reason.toboolean()) {
      throw new KeepsakeException(
          "the game does not allow it now: "
              + (reason.isstring() ? LuaText.toJava(reason) : "no reason given"));
    }
    engine.messages.sendOrFail("SaveGameStart", LuaValue.NONE);
    engine.messages.sendOrFail("GatherGameMetadata", metadata);
    engine.settings.sections().forEach(section -> manifest.addSections(section.save()));
  }

  private static SaveHeader header(
      Engine engine,
      GameProgress.Playthrough game,
      String name,
      SaveHeader.Kind kind,
      Map<String, Object> metadata) {
    LuaString map = engine.world.map;
    return new SaveHeader(
        metadata.get("display_name") instanceof String shown ? shown : name,
        engine.slots.nextTime(),
        game.playTime(),
        engine.loading.version(),
        map == null ? null : LuaText.toJava(map),
        game.id(),
        kind,
        metadata);
  }

  private static Variable describe(Engine engine, String name, LuaValue value) {
    Variable.Builder variable = Variable.newBuilder().setName(name).setUnset(value.isnil());
    Declaration<LuaValue> declared = engine.program.variables.find(name);
    if (declared == null) {
      variable.setLifetime(
          name.equals(Variables.GAME) ? Variable.Lifetime.GAME : Variable.Lifetime.NONE);
    } else {
      variable.setLifetime(
          declared.lifetime() == Lifetime.GAME ? Variable.Lifetime.GAME : Variable.Lifetime.MAP);
      variable.addAllRemovedFields(engine.variables.initials.fields.removed(declared));
      if (value.isnil()) {
        UndeclaredGlobals.warnOfNil(engine, declared);
      }
    }

    return variable.build();
  }

  /** Called on the game's thread, once the save is made. */
  static void warnOfLostChanges(Engine engine, Snapshot snapshot) {
    snapshot.heldByName().forEach((name, table) -> warnIfChangeIsLost(engine, name, table));
  }

  private static void warnIfChangeIsLost(Engine engine, String name, LuaTable table) {
    DefinitionIndex index = engine.loading.index();
    Definition definition = index.find(table);
    if (definition != null && index.isChangedBelow(definition)) {
      engine.warnOnce(
          "changed " + name,
          () ->
              name
                  + " is the class or Permanent table "
                  + DefinitionIndex.display(index.paths(definition))
                  + ", which play has changed. A save holds only its name, so those changes are not saved.\n"
                  + "Keep what changes in a table of the variable's own.");
    }
  }

  /** A game that waits gets every core. One that plays on gives up one. */
  SaveFile encode() {
    try (snapshot) {
      return snapshot.encode(header, thumbnail, manifest, limits, !inBackground);
    }
  }
}
