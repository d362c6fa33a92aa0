package dev.keepsake.runtime.spi;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What scripts may still do once they are limited. */
public record Permissions(
    List<Path> folders, List<String> packages, boolean processes, boolean everything) {
  public static final Permissions NONE = new Permissions(List.of(), List.of(), false, false);

  public Permissions withFolder(Path folder) {
    return new Permissions(
        Stream.concat(folders.stream(), Stream.of(folder)).toList(),
        packages,
        processes,
        everything);
  }

  public Permissions withPackage(String name) {
    return new Permissions(
        folders, Stream.concat(packages.stream(), Stream.of(name)).toList(), processes, everything);
  }

  public Permissions withProcesses() {
    return new Permissions(folders, packages, true, everything);
  }

  public Permissions withEverything() {
    return new Permissions(folders, packages, processes, true);
  }

  /** Whether a file lies below an allowed folder, once links are followed. */
  public boolean allowsFile(String name) {
    try {
      Path file = real(Path.of(name).toAbsolutePath());
      for (Path folder : folders) {
        if (file.startsWith(real(folder.toAbsolutePath()))) {
          return true;
        }
      }
      return false;
    } catch (IOException | InvalidPathException unclear) {
      return false;
    }
  }

  private static Path real(Path path) throws IOException {
    Path existing = path;
    while (existing.getParent() != null && !Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
      existing = existing.getParent();
    }
    return path.equals(existing)
        ? path.toRealPath()
        : existing
            .toRealPath()
            .resolve(path.subpath(existing.getNameCount(), path.getNameCount()))
            .normalize();
  }

  public boolean allowsClass(String name) {
    return packages.stream().anyMatch(each -> name.startsWith(each + "."));
  }
}
