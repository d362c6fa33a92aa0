package dev.keepsake.tools.common;

import dev.keepsake.KeepsakeBuilder;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Option;

/** What the scripts may do after their first run. */
public final class PermissionOptions {
  @Option(
      names = "--allow-files",
      paramLabel = "FOLDER",
      description = "Let scripts use the files below it. Can be repeated.")
  List<Path> folders = List.of();

  @Option(
      names = "--allow-classes",
      paramLabel = "PACKAGE",
      description = "Let scripts bind its Java classes. Can be repeated.")
  List<String> packages = List.of();

  @Option(names = "--allow-processes", description = "Let scripts start processes.")
  boolean processes;

  @Option(names = "--allow-everything", description = "Lift every limit on scripts.")
  boolean everything;

  /** Adds to what the game itself allows. */
  public KeepsakeBuilder addTo(KeepsakeBuilder builder) {
    folders.forEach(builder::allowFiles);
    packages.forEach(builder::allowClasses);
    if (processes) {
      builder.allowProcesses();
    }
    return everything ? builder.allowEverything() : builder;
  }
}
