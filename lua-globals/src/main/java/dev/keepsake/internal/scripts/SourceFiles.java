package dev.keepsake.internal.scripts;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Tells when the scripts and data files below some folders have changed and come to rest. An editor
 * may empty, rename and write a file for one save, so a change counts once two looks agree on it.
 *
 * <p>It looks at the files, since a {@code WatchService} takes seconds on macOS and hears nothing
 * of a shared folder. Any thread may call it.
 */
public final class SourceFiles {
  /** Hidden files, and those with a further suffix, are an editor's locks and backups. */
  private static final Pattern SOURCE = Pattern.compile("(?i)[^.].*\\.(lua|aedata|aetable|meta)");

  private record Stamp(FileTime modified, long size, @Nullable Object identity) {}

  private final Map<Path, Integer> depths;
  private Map<Path, Stamp> seen;
  private Map<Path, Stamp> taken;

  /** Takes the files as they are now. Each folder comes with how many levels of it count. */
  public SourceFiles(Map<Path, Integer> depths) {
    this.depths = Map.copyOf(depths);
    seen = stamps();
    taken = seen;
  }

  /** Whether the files are as at the last look, and not as they were last taken. */
  public synchronized boolean look() {
    Map<Path, Stamp> before = seen;
    seen = stamps();
    return seen.equals(before) && !seen.equals(taken);
  }

  /** As {@link #look}, but a change that it finds is not found again. */
  public synchronized boolean take() {
    boolean changed = look();
    if (changed) {
      taken = seen;
    }
    return changed;
  }

  private Map<Path, Stamp> stamps() {
    Map<Path, Stamp> stamps = new HashMap<>();
    depths.forEach(
        (folder, depth) -> {
          try {
            Files.walkFileTree(
                folder, Set.of(FileVisitOption.FOLLOW_LINKS), depth, new Stamper(folder, stamps));
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
    return stamps;
  }

  /** Passes over what vanishes or cannot be read: if a reload needs it, the reload says so. */
  private static final class Stamper extends SimpleFileVisitor<Path> {
    private final Path root;
    private final Map<Path, Stamp> stamps;

    Stamper(Path root, Map<Path, Stamp> stamps) {
      this.root = root;
      this.stamps = stamps;
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
      return !folder.equals(root) && String.valueOf(folder.getFileName()).startsWith(".")
          ? FileVisitResult.SKIP_SUBTREE
          : FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes about) {
      if (SOURCE.matcher(String.valueOf(file.getFileName())).matches()) {
        stamps.put(file, new Stamp(about.lastModifiedTime(), about.size(), about.fileKey()));
      }
      return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException failure) {
      return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult postVisitDirectory(Path folder, @Nullable IOException failure) {
      return FileVisitResult.CONTINUE;
    }
  }
}
