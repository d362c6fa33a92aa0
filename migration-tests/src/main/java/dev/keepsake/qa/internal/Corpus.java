package dev.keepsake.qa.internal;

import dev.keepsake.KeepsakeException;
import dev.keepsake.files.SafeFiles;
import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.persistence.Catalog;
import dev.keepsake.persistence.SaveStore;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The shipped saves. */
final class Corpus {
  /**
   * From this many saves on, a folder's catalog picks those to try first. With fewer, trying them
   * all is faster than opening it.
   */
  private static final int LARGE = 100;

  private Corpus() {}

  /** Lists the saves at or below the paths, in name order. */
  static List<Path> files(List<Path> roots) {
    Set<Path> files = new LinkedHashSet<>();
    for (Path root : roots) {
      if (!Files.exists(root)) {
        throw new KeepsakeException("There is no corpus at " + root + ".\nGive a folder of saves.");
      }
      try (Stream<Path> all = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
        all.filter(
                file ->
                    SafeFiles.isFile(file)
                        && (file.equals(root) || isSave(root.relativize(file), file)))
            .sorted(Comparator.comparing(Path::toString))
            .forEach(files::add);
      } catch (IOException | UncheckedIOException e) {
        throw new KeepsakeException(
            "Cannot list the corpus at "
                + root
                + ": "
                + e.getMessage()
                + ".\nCheck the folder and its permissions.",
            e);
      }
    }
    return List.copyOf(files);
  }

  /** A store's earlier generations are left out, as are hidden files. Uploads have any name. */
  private static boolean isSave(Path relative, Path file) {
    for (Path part : relative) {
      if (part.toString().startsWith(".") || part.toString().endsWith(".history")) {
        return false;
      }
    }
    return relative.toString().toLowerCase(Locale.ROOT).endsWith(".sav")
        || summary(file).isPresent();
  }

  static Optional<SaveFile.Summary> summary(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return Optional.of(SaveFile.summarize(in, Files.size(file)));
    } catch (IOException | SaveException e) {
      return Optional.empty();
    }
  }

  /**
   * The saves to try first, and with the most play. In a large folder that is one save of each
   * shape, and in a small one all of them.
   */
  static List<Path> foremost(List<Path> files, SaveLimits limits) {
    Map<Path, List<Path>> folders = new LinkedHashMap<>();
    files.forEach(
        file ->
            folders
                .computeIfAbsent(file.toAbsolutePath().getParent(), unused -> new ArrayList<>())
                .add(file));
    List<Path> foremost = new ArrayList<>();
    folders.forEach(
        (folder, inside) -> {
          if (inside.size() < LARGE) {
            foremost.addAll(inside);
          } else {
            Set<String> chosen =
                Catalog.of(SaveStore.folder(folder))
                    .withLimits(limits)
                    .onePerShape(Catalog.Progress.NONE)
                    .saves()
                    .stream()
                    .map(entry -> Objects.requireNonNull(entry.info().summary()).checksum())
                    .collect(Collectors.toCollection(HashSet::new));
            inside.stream()
                .filter(
                    file ->
                        summary(file).filter(each -> chosen.remove(each.checksum())).isPresent())
                .forEachOrdered(foremost::add);
          }
        });
    return foremost;
  }
}
