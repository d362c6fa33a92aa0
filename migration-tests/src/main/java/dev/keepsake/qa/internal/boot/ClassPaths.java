package dev.keepsake.qa.internal.boot;

import dev.keepsake.KeepsakeException;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** Reads a class path as people type it. */
public final class ClassPaths {
  private ClassPaths() {}

  /**
   * Returns the jars and folders of a class path. As for {@code java}, {@code lib/*} is each jar in
   * {@code lib}. So is {@code lib/*.jar}.
   */
  public static List<Path> parse(String classPath) {
    return Stream.of(classPath.strip().split(File.pathSeparator, -1))
        .filter(entry -> !entry.isEmpty())
        .flatMap(ClassPaths::expand)
        .toList();
  }

  public static boolean isJar(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".jar") && !Files.isDirectory(file);
  }

  private static Stream<Path> expand(String entry) {
    String folder = entry.replaceFirst("(^|(?<=[/\\\\]))\\*(\\.jar)?$", "");
    if (folder.equals(entry)) {
      return Stream.of(Path.of(entry));
    }
    try (Stream<Path> files = Files.list(Path.of(folder))) {
      return files.filter(ClassPaths::isJar).sorted().toList().stream();
    } catch (IOException e) {
      throw new KeepsakeException(
          "The class path has %s, but no folder %s can be read.\nGive the folder of the game's jars."
              .formatted(entry, folder),
          e);
    }
  }

  /** A class loader passes over an entry that is missing or damaged, and this does not. */
  static URL locate(Path entry) {
    if (!Files.exists(entry)) {
      throw new KeepsakeException(
          "The class path has %s, which does not exist.\nBuild the game, and put \"%s\" between its jars and folders."
              .formatted(entry, File.pathSeparator));
    }
    try {
      if (!Files.isDirectory(entry)) {
        new JarFile(entry.toFile()).close();
      }
      return entry.toUri().toURL();
    } catch (IOException e) {
      throw new KeepsakeException(
          "The class path has %s, which cannot be read as a jar: %s.\nGive jars, and folders of classes."
              .formatted(entry, e.getMessage()),
          e);
    }
  }
}
