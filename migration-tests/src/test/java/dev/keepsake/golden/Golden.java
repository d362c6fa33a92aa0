package dev.keepsake.golden;

import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.format.SaveView;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * The files that releases wrote, which must always load. Tests open copies of them, since a running
 * game writes to its folder.
 */
final class Golden {
  static final Path ROOT = Path.of("src/test/resources/golden");

  private Golden() {}

  /** Adds the files of a new format version. Run it from this module's folder. It replaces none. */
  public static void main(String[] args) throws IOException {
    String version = "format-" + SaveFile.FORMAT_VERSION;
    Path scratch = Files.createTempDirectory(Path.of("target"), "golden");
    GoldenSavesTest.write(scratch.resolve("everything"));
    Voyage.record(scratch.resolve("voyage"));
    copy(scratch.resolve("everything"), ROOT.resolve(version));
    copy(scratch.resolve("voyage"), Voyage.ROOT.resolve(version));
  }

  /** A game's folder for each format version. */
  static List<Path> versionsIn(Path game) throws IOException {
    try (Stream<Path> all = Files.list(game)) {
      return all.filter(each -> each.getFileName().toString().startsWith("format-"))
          .sorted()
          .toList();
    }
  }

  /** Copies a folder's files, less the empty ones that a store locks while it writes. */
  static Path copy(Path from, Path to) throws IOException {
    try (Stream<Path> all = Files.walk(from)) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        if (!file.endsWith("backups/lock")) {
          Path copy = to.resolve(from.relativize(file));
          Files.createDirectories(copy.getParent());
          Files.copy(file, copy);
        }
      }
    }
    return to;
  }

  static void exportJson(SaveFile save, Path json) throws IOException {
    try (Writer out = Files.newBufferedWriter(json)) {
      SaveView.of(save).exportJson(out);
    }
  }

  static SaveFile importJson(Path json) throws IOException {
    try (InputStream in = Files.newInputStream(json)) {
      return SaveView.importJson(in, SaveLimits.DEFAULT);
    }
  }
}
