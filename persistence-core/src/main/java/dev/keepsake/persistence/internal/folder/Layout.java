package dev.keepsake.persistence.internal.folder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.keepsake.files.SafeFiles;
import dev.keepsake.persistence.internal.SlotNames;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Knows which file holds which slot, including files that a player put there under any name. */
record Layout(Path root) {
  private static final String SUFFIX = ".sav";
  private static final String HISTORY = ".history";

  /** The folder for all that is not a current save. */
  Path backups() {
    return root.resolve("backups");
  }

  Path lock() {
    return backups().resolve("lock");
  }

  Path history(String slot) {
    return historyOf(FileNames.stem(slot));
  }

  private Path historyOf(String stem) {
    return backups().resolve(stem + HISTORY);
  }

  /** Where a name too long for a file's is written out, or null if this one is not. */
  @Nullable Path nameFile(String slot) {
    String stem = FileNames.stem(slot);
    return FileNames.isShortened(stem) ? nameFileOf(stem) : null;
  }

  private Path nameFileOf(String stem) {
    return historyOf(stem).resolve("name.txt");
  }

  /** Returns the file that holds a slot, or that will. */
  Path file(String slot) throws IOException {
    Path own = ownFile(slot);
    return FileNames.isPlain(slot) || Files.exists(own, NOFOLLOW_LINKS)
        ? own
        : slots().getOrDefault(slot, own);
  }

  /**
   * Returns each slot's file. A file whose name Keepsake would not have written, such as {@code My
   * Save.sav}, is listed too. Its slot's name is never {@linkplain FileNames#isPlain plain}, so
   * {@link #file} can find a plain slot without listing the folder.
   */
  Map<String, Path> slots() throws IOException {
    Map<String, Path> slots = new HashMap<>();
    TreeSet<Path> strays = new TreeSet<>();
    for (Path file : entries(root)) {
      String name = file.getFileName().toString();
      // macOS leaves a "._" file of attributes beside each file that it copies to another disk.
      if (name.regionMatches(true, name.length() - SUFFIX.length(), SUFFIX, 0, SUFFIX.length())
          && !name.startsWith("._")) {
        String slot = ownSlot(name);
        if (slot == null) {
          strays.add(file);
        } else {
          slots.put(slot, file);
        }
      }
    }
    for (Path file : strays) {
      String alias = ownSlot(file.getFileName().toString().toLowerCase(Locale.ROOT));
      // Where the file system ignores case, Main.sav is the file of the slot "main".
      if (alias != null && !slots.containsKey(alias) && Files.exists(ownFile(alias))) {
        slots.put(alias, file);
        continue;
      }
      String name = strayName(file);
      String slot = name;
      for (int copy = 2; slots.putIfAbsent(slot, file) != null; copy++) {
        slot = name + " (Copy " + copy + ")";
      }
    }
    return slots;
  }

  /** Returns the slots that have a folder of earlier files. */
  List<String> slotsWithHistory() throws IOException {
    if (!Files.isDirectory(backups())) {
      return List.of();
    }
    return entries(backups()).stream()
        .filter(folder -> folder.toString().endsWith(HISTORY) && Files.isDirectory(folder))
        .map(folder -> folder.getFileName().toString())
        .map(name -> ownSlot(name.substring(0, name.length() - HISTORY.length()) + SUFFIX))
        .filter(Objects::nonNull)
        .sorted()
        .toList();
  }

  private Path ownFile(String slot) {
    return root.resolve(FileNames.stem(slot) + SUFFIX);
  }

  private @Nullable String ownSlot(String fileName) {
    if (!fileName.endsWith(SUFFIX)) {
      return null;
    }
    String stem = withoutSuffix(fileName);
    if (!FileNames.isShortened(stem)) {
      return FileNames.slot(stem);
    }
    try {
      Path nameFile = nameFileOf(stem);
      if (!SafeFiles.isFile(nameFile) || Files.size(nameFile) > 4L * SlotNames.MAX_LENGTH) {
        return null;
      }
      String slot = new String(SafeFiles.read(nameFile), UTF_8);
      return FileNames.stem(slot).equals(stem) ? slot : null;
    } catch (IOException | IllegalArgumentException e) {
      return null; // The save is still listed, under its file's name.
    }
  }

  private static String strayName(Path file) {
    // A URI is decoded as UTF-8 even where Java takes file names to be ASCII.
    String path = file.toUri().getSchemeSpecificPart().replaceFirst("/$", "");
    String name = path.substring(path.lastIndexOf('/') + 1);
    String stem = withoutSuffix(name);
    return stem.isEmpty() || FileNames.isPlain(stem) ? name : stem;
  }

  private static String withoutSuffix(String name) {
    return name.substring(0, name.length() - SUFFIX.length());
  }

  /** Returns what is in a folder, which is nothing if there is no folder. */
  static List<Path> entries(Path folder) throws IOException {
    List<Path> entries = new ArrayList<>();
    try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder)) {
      stream.forEach(entries::add);
    } catch (NoSuchFileException e) {
      return List.of();
    } catch (DirectoryIteratorException e) {
      throw e.getCause();
    }
    return entries;
  }
}
