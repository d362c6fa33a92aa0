package dev.keepsake.tools.common;

import dev.keepsake.qa.spi.GameBoot;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Option;

/** The Java half of the game that a command starts. */
public final class ClassPathOption {
  public static final String GAME =
      "A jar, a Lua file, or a folder: its main.lua, else every .lua file below it.";

  @Option(
      names = {"--classpath", "-cp"},
      paramLabel = "PATH",
      description =
          "The game's jars and folders of classes, as for java. It then starts through its GameProvider.")
  List<String> classPaths = List.of();

  public GameBoot boot(Path game) {
    return GameBoot.of(game, classPaths);
  }

  public boolean isGiven() {
    return !classPaths.isEmpty();
  }
}
