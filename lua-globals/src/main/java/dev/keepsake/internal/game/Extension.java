package dev.keepsake.internal.game;

import dev.keepsake.data.Problem;
import dev.keepsake.persistence.spi.ModFolder;
import java.util.List;
import java.util.Map;
import org.luaj.vm2.LuaTable;

/** A feature with Lua functions of its own, which takes part in reloads. */
public interface Extension {
  /** The scripts are about to run, for the first time or in a reload. */
  default void beforeScripts(boolean reloading) {}

  /** A mod's scripts are about to run in those globals, after the game's. */
  default void beforeMod(ModFolder.Mod mod, LuaTable globals) {}

  /** They have run. Throwing fails the mod. */
  default void afterMod(String id) {}

  /** A mod is left out, so nothing of it may stay. */
  default void modFailed(String id) {}

  /** By id, what is wrong in the data assets of the mods that have loaded. */
  default Map<String, List<Problem>> modAssetProblems() {
    return Map.of();
  }

  /** The scripts have run. Throwing fails the start or the reload. */
  default void afterScripts(boolean reloading) {}

  /**
   * A reload is over. Unless it {@code succeeded}, all must be as before {@link #beforeScripts}.
   */
  default void afterReload(boolean succeeded) {}

  /** A hash of the files that it has read for the scripts. A change in it is a patch. */
  default long digest() {
    return 0;
  }

  default void close() {}
}
