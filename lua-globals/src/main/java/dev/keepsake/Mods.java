package dev.keepsake;

import dev.keepsake.format.SaveHeader;
import dev.keepsake.internal.game.Parts;
import dev.keepsake.persistence.SlotInfo;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A game's mods, which the builder's {@link KeepsakeBuilder#mods(Path)} loads. */
public final class Mods {
  private final Parts game;

  Mods(Parts game) {
    this.game = game;
  }

  /** By id, the version of each mod in {@code Mods}, in the order in which they loaded. */
  public Map<String, String> versions() {
    Map<String, String> versions = new LinkedHashMap<>();
    game.variables().mods.active().forEach(mod -> versions.put(mod.id(), mod.version()));
    return versions;
  }

  /** The ids of a save's mods that have not loaded. The save still loads, and keeps their state. */
  public List<String> missingFrom(SlotInfo slot) {
    SaveHeader header = slot.header();
    return header == null ? List.of() : game.variables().mods.missingFrom(header);
  }

  /**
   * {@code ForgetMod}: drops what the running game carries for an absent mod. Returns whether there
   * was anything.
   */
  public boolean forget(String id) {
    return game.mods().forget(id);
  }
}
