package dev.keepsake.persistence.internal.mods;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Opens a stranger's zip, and holds it to the limits. */
final class ModZips {
  private static final int MAX_ENTRIES = 10_000;
  private static final int MAX_NAME = 512;
  private static final long MAX_FILE = 64 << 20;
  private static final long MAX_TOTAL = 256 << 20;

  private static final Pattern OUTSIDE =
      Pattern.compile("^[/\\\\]|^[A-Za-z]:|(^|[/\\\\])\\.\\.([/\\\\]|$)");
  private static final String UNPACK = "If you trust it, unpack it into a folder.";

  private ModZips() {}

  static boolean isZip(Path file) {
    return nameOf(file).endsWith(".zip");
  }

  /** Whether a zip holds an earlier release of some scripts. */
  static boolean isRetired(Path file) {
    return nameOf(file).endsWith(".retired.zip");
  }

  static String nameOf(Path file) {
    return String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
  }

  /** Opens a zip whose list of entries is acceptable. Nothing is unpacked yet. */
  static FileSystem open(Path zip) throws IOException, BadMod {
    try {
      if (zip.getFileSystem() == FileSystems.getDefault()) {
        checkNames(zip);
      }
      return FileSystems.newFileSystem(zip, Map.of());
    } catch (ZipException | IllegalArgumentException e) {
      throw new BadMod(
          "it is not a zip that can be read (" + e.getMessage() + ")",
          "Download it again, or unpack it into a folder.");
    } catch (ProviderNotFoundException e) {
      throw new BadMod(
          "it cannot be opened as a zip",
          "Unpack it into a folder, or add jdk.zipfs to the game's Java runtime.");
    }
  }

  /**
   * Checks the entries' names with {@link ZipFile}. Unlike a zip's file system, that takes little
   * memory for each entry, and does not normalize the names.
   */
  private static void checkNames(Path zip) throws IOException, BadMod {
    try (ZipFile file = new ZipFile(zip.toFile())) {
      checkCount(file.size());
      for (ZipEntry entry : Collections.list(file.entries())) {
        String name = entry.getName();
        if (name.length() > MAX_NAME) {
          throw new BadMod("a path in it has more than " + MAX_NAME + " characters", UNPACK);
        } else if (OUTSIDE.matcher(name).find()) {
          throw new BadMod(
              "its entry " + name + " leads outside it", "Ask its author for a zip without that.");
        } else if (name.contains("\\")) {
          throw new BadMod(
              "its entry " + name + " has \\ where a zip needs /",
              "Unpack it into a folder, or zip it with another program.");
        }
      }
    }
  }

  private static void checkCount(int entries) throws BadMod {
    if (entries > MAX_ENTRIES) {
      throw new BadMod("it has more than " + MAX_ENTRIES + " entries", UNPACK);
    }
  }

  /** Checks the sizes that a zip states, and then that no file unpacks to another size. */
  static void checkSizes(FileSystem zip) throws IOException, BadMod {
    checkSizes(zip, 0);
  }

  /** Returns the total, which starts at the bytes that count against the same limit. */
  private static long checkSizes(FileSystem zip, long earlier) throws IOException, BadMod {
    List<Path> files;
    try (Stream<Path> all = Files.walk(zip.getPath("/"))) {
      files = all.filter(Files::isRegularFile).limit(MAX_ENTRIES + 1).toList();
    }
    checkCount(files.size());
    long total = earlier;
    for (Path file : files) {
      long size = Files.size(file);
      total += size;
      if (size < 0 || size > MAX_FILE) {
        throw new BadMod(
            "its file " + file + " unpacks to more than " + (MAX_FILE >> 20) + " MiB", UNPACK);
      } else if (total > MAX_TOTAL) {
        throw new BadMod("it unpacks to more than " + (MAX_TOTAL >> 20) + " MiB", UNPACK);
      }
    }
    byte[] buffer = new byte[1 << 16];
    for (Path file : files) {
      checkContents(file, buffer);
    }
    return total;
  }

  private static void checkContents(Path file, byte[] buffer) throws IOException, BadMod {
    long left = Files.size(file);
    CRC32 checksum = new CRC32();
    try (InputStream in = Files.newInputStream(file)) {
      for (int read = in.read(buffer); read >= 0 && left >= 0; read = in.read(buffer)) {
        checksum.update(buffer, 0, read);
        left -= read;
      }
    }
    if (left != 0 || !Files.getAttribute(file, "zip:crc").equals(checksum.getValue())) {
      throw new BadMod(
          "its file " + file + " does not have the size and checksum that the zip states",
          "Download it again.");
    }
  }

  /** The retired releases of a mod are read too, so together they have the limits of one zip. */
  static void checkRetired(Path root) throws IOException, BadMod {
    List<Path> zips;
    try (Stream<Path> all = Files.walk(root)) {
      zips =
          all.filter(
                  file -> isRetired(file) && Files.isRegularFile(file) && !ModSearch.isLitter(file))
              .toList();
    }
    long total = 0;
    for (Path zip : zips) {
      try (FileSystem files = open(zip)) {
        total = checkSizes(files, total);
      } catch (BadMod e) {
        throw e.inside(root.relativize(zip));
      }
    }
  }
}
