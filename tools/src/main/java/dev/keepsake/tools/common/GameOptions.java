package dev.keepsake.tools.common;

import dev.keepsake.qa.spi.GameBoot;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The Java classes and the mods of the game that a command starts. */
public final class GameOptions {
  public static final String GAME =
      "A jar, a Lua file, or a folder: its main.lua, else every .lua file below it.";

  @Option(
      names = {"--classpath", "-cp"},
      paramLabel = "PATH",
      description =
          "The game's jars and folders of classes, as for java. It then starts through its GameProvider.")
  List<String> classPaths = List.of();

  @Option(
      names = "--mods",
      paramLabel = "DIR",
      description = "Load each folder or zip below it that has a mod.json.")
  @Nullable Path mods;

  public GameBoot boot(Path game) {
    return boot(game, List.of(), null);
  }

  /** For another version of the game. What is not given for it is as in these options. */
  public GameBoot boot(Path game, List<String> ownClassPaths, @Nullable Path ownMods) {
    GameBoot boot = GameBoot.of(game, ownClassPaths.isEmpty() ? classPaths : ownClassPaths);
    Path folder = ownMods == null ? mods : ownMods;
    return folder == null ? boot : boot.withMods(folder);
  }

  /** The name of an option that was given, if any was. */
  public Optional<String> given() {
    return classPaths.isEmpty()
        ? Optional.ofNullable(mods).map(unused -> "--mods")
        : Optional.of("--classpath");
  }
}
