package dev.keepsake.internal.game;

import com.google.protobuf.ByteString;
import dev.keepsake.KeepsakeException;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.format.spi.OwnCodecs;
import dev.keepsake.format.spi.proto.Manifest;
import dev.keepsake.format.spi.proto.Variable;
import dev.keepsake.internal.codec.SaveScope;
import dev.keepsake.internal.codec.Snapshot;
import dev.keepsake.persistence.spi.Declaration;
import dev.keepsake.persistence.spi.Lifetimes;
import dev.keepsake.persistence.spi.Slots;
import dev.keepsake.runtime.Vm;
import dev.keepsake.spi.Failures;
import dev.keepsake.spi.GameProbe;
import dev.keepsake.spi.Lua;
import java.util.Map;
import java.util.function.Supplier;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** Gathers what a save holds, on the game's thread. */
record Capturer(
    Vm vm,
    Settings settings,
    Phase phase,
    Messages messages,
    Variables variables,
    GameProgress progress,
    LiveDefinitions definitions,
    Loading loading,
    UndeclaredGlobals undeclared,
    Warnings warnings,
    Slots slots,
    Supplier<ProfileKeeper> profile) {
  /**
   * Asks the scripts, sends {@code SaveGameStart}, and takes the snapshot.
   *
   * @param action how an error starts, as in {@code Cannot save "quick"}
   */
  Capture take(
      String action, String name, SaveHeader.Kind kind, LuaValue given, boolean inBackground) {
    if (!given.isnil() && !given.istable()) {
      throw Lua.wrongType("A save's metadata", "a table", given);
    }
    GameProgress.Playthrough game = progress.game;
    if (game == null) {
      throw new KeepsakeException(
          action + ": no game is running.\nCall NewGame or LoadGame first.");
    }
    LuaTable metadata = given instanceof LuaTable table ? Lua.copyOf(table) : new LuaTable();
    Manifest.Builder manifest = Manifest.newBuilder();
    byte[] thumbnail;
    SaveHeader header;
    try {
      phase.exclusively("while a save is being prepared", () -> prepare(metadata, manifest));
      thumbnail = Metadata.takeThumbnail(metadata);
      header = header(game, name, kind, Metadata.toJava(metadata));
    } catch (RuntimeException e) {
      throw Failures.of(action, e);
    }
    Map<String, LuaValue> values = variables.saved();
    values.forEach((variable, value) -> manifest.addVariables(describe(variable, value)));
    LuaString map = progress.map;
    if (map != null) {
      manifest.setMap(ByteString.copyFrom(Lua.bytes(map)));
    }
    manifest.setRandomState(progress.random.state());
    manifest.addAllFixups(game.fixups()).addAllSections(game.unclaimed());
    loading.surveySoFar();

    SaveScope scope = definitions.scope();
    ProfileKeeper.WithSave also = profile.get().withSave(scope);
    Snapshot snapshot =
        Snapshot.take(
            values,
            scope,
            settings.limits(),
            vm,
            inBackground ? Snapshot.Game.PLAYS_ON : Snapshot.Game.WAITS,
            also == null ? null : also.snapshot());
    definitions.finishWalk = snapshot::finishWalk;
    if (!inBackground) {
      snapshot.requireSavable();
    }
    return new Capture(
        header, thumbnail, manifest, snapshot, also == null ? () -> {} : also.write());
  }

  private void prepare(LuaTable metadata, Manifest.Builder manifest) {
    LuaTable query = new LuaTable();
    messages.sendOrFail("CanSaveGameQuery", query);
    LuaValue reason = query.rawget("reason");
    if (reason.toboolean()) {
      throw new KeepsakeException(
          GameProbe.VETO + ": " + (reason.isstring() ? reason.tojstring() : "no reason given"));
    }
    messages.sendOrFail("SaveGameStart", LuaValue.NONE);
    messages.sendOrFail("GatherGameMetadata", metadata);
    settings.sections().forEach(section -> manifest.addSections(section.save()));
  }

  private SaveHeader header(
      GameProgress.Playthrough game,
      String name,
      SaveHeader.Kind kind,
      Map<String, Object> metadata) {
    LuaString map = progress.map;
    return new SaveHeader(
        metadata.get("display_name") instanceof String shown ? shown : name,
        slots.nextTime(),
        game.playTime(),
        loading.version(),
        map == null ? null : map.tojstring(),
        game.id(),
        kind,
        metadata,
        variables.mods.forHeader());
  }

  Variable describe(String name, LuaValue value) {
    Variable.Builder variable = Variable.newBuilder().setName(name).setUnset(value.isnil());
    Declaration<LuaValue> declared = variables.lifetimes.find(name);
    Lifetimes.Carried<LuaValue> carried = variables.lifetimes.carried().get(name);
    if (carried != null) {
      variable
          .setLifetime(Variable.Lifetime.valueOf(carried.lifetime().name()))
          .addAllRemovedFields(carried.removedFields());
    } else if (declared == null) {
      variable.setLifetime(
          name.equals(Variables.GAME)
                  || name.equals(OwnCodecs.THREADS)
                  || name.equals(OwnCodecs.MAPS)
              ? Variable.Lifetime.GAME
              : Variable.Lifetime.NONE);
    } else {
      variable.setLifetime(Variable.Lifetime.valueOf(declared.lifetime().name()));
      variable.addAllRemovedFields(variables.removedFields(declared));
      if (value.isnil()) {
        undeclared.warnOfNil(declared);
      }
    }

    return variable.build();
  }
}
