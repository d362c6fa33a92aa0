package dev.keepsake.qa.spi;

import dev.keepsake.GameProvider;
import dev.keepsake.Keepsake;
import dev.keepsake.KeepsakeBuilder;
import dev.keepsake.KeepsakeException;
import dev.keepsake.persistence.spi.MemoryStore;
import dev.keepsake.qa.internal.boot.ClassPaths;
import dev.keepsake.qa.internal.boot.LoadedProvider;
import dev.keepsake.spi.FolderScripts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * How the tools start one version of a game.
 *
 * @param path its scripts, or a jar whose provider knows where they are
 */
public record GameBoot(Path path, GameProvider provider) {
  /**
   * Finds a game. If it is a jar or has a class path, it boots through its {@link GameProvider}, in
   * a class loader of its own.
   */
  public static GameBoot of(Path path, List<String> classPaths) {
    List<Path> entries = new ArrayList<>(ClassPaths.isJar(path) ? List.of(path) : List.of());
    if (entries.isEmpty() && classPaths.isEmpty()) {
      return new GameBoot(path, Keepsake::builder);
    }
    classPaths.forEach(each -> entries.addAll(ClassPaths.parse(each)));
    return new GameBoot(path, new LoadedProvider(entries));
  }

  /** Explains a failure of the Java code of a game that {@link #of} has loaded. */
  public static Optional<String> explain(Throwable failure) {
    return LoadedProvider.explain(failure);
  }

  /** The same game with the mods of a folder, in place of any that its provider names. */
  public GameBoot withMods(Path folder) {
    requireMods(folder);
    return new GameBoot(path, () -> provider.get().mods(folder));
  }

  /** A player need have no folder of mods, but one that is named to a tool must be there. */
  public static void requireMods(Path folder) {
    if (!Files.isDirectory(folder)) {
      throw new KeepsakeException(
          "There is no folder of mods at "
              + folder
              + ".\nGive the folder that holds their folders and zips.");
    }
  }

  public boolean isJar() {
    return ClassPaths.isJar(path);
  }

  /**
   * Returns a new builder, whose slots are in memory: those of the provider are the player's.
   *
   * @param drivers Lua files that are no part of the game, even if they lie in its folder
   */
  public KeepsakeBuilder builder(List<Path> drivers) {
    KeepsakeBuilder builder = provider.get().saves(new MemoryStore());
    return isJar() ? builder : builder.scripts(new FolderScripts(path, drivers));
  }
}
