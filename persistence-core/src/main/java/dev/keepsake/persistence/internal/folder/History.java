package dev.keepsake.persistence.internal.folder;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.keepsake.files.Retry;
import dev.keepsake.files.SafeFiles;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.SlotInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The files that one slot has held, as they were when this was made. They are numbered upwards and
 * never renamed: {@code 7.bak} is a generation, and {@code 8.damaged} was set aside.
 */
final class History {
  private static final Pattern ENTRY = Pattern.compile("([1-9]\\d{0,17})\\.(bak|damaged)");

  private final Path folder;
  private final NavigableMap<Long, Path> files = new TreeMap<>(Comparator.reverseOrder());

  History(Path folder) throws IOException {
    this.folder = folder;
    for (Path file : Layout.entries(folder)) {
      Matcher entry = ENTRY.matcher(file.getFileName().toString());
      if (entry.matches()) {
        files.put(Long.parseLong(entry.group(1)), file);
      }
    }
  }

  /** Whether the newest file repeats the current save, as after a write that did not finish. */
  boolean endsWith(Path current) {
    try {
      if (files.isEmpty()) {
        return false;
      }
      Path newest = files.firstEntry().getValue();
      return SafeFiles.isFile(newest)
          && SafeFiles.isFile(current)
          && Files.size(newest) == Files.size(current)
          && new Retry().run(() -> Files.mismatch(newest, current)) < 0;
    } catch (IOException e) {
      return false; // At worst, a save is kept twice.
    }
  }

  /** The generations before the current save, newest first. */
  List<Path> earlier(Path current) {
    return before(current, ".bak");
  }

  /** The damaged files that were saved over, newest first. */
  List<Path> setAside(Path current) {
    return before(current, ".damaged");
  }

  private List<Path> before(Path current, String suffix) {
    return files.values().stream()
        .skip(endsWith(current) ? 1 : 0)
        .filter(file -> file.toString().endsWith(suffix))
        .toList();
  }

  /** Where the next file goes. */
  Path next(boolean damaged) {
    long number = files.isEmpty() ? 1 : files.firstKey() + 1;
    return folder.resolve(number + (damaged ? ".damaged" : ".bak"));
  }

  /** The intact generations that enough newer intact ones have made needless. */
  List<Path> needless(String slot, Path current) {
    List<Path> earlier = earlier(current);
    if (earlier.size() <= SaveStore.EARLIER_GENERATIONS) {
      return List.of();
    }
    Retry retry = new Retry();
    List<Path> intact = new ArrayList<>();
    for (Path file : earlier) {
      SlotInfo info = SaveFiles.check(slot, file, retry);
      if (info != null && info.problem() == null) {
        intact.add(file);
      }
    }
    return intact.stream().skip(SaveStore.EARLIER_GENERATIONS).toList();
  }

  /** Every file, oldest first. */
  List<Path> all() {
    return files.descendingMap().values().stream()
        .filter(file -> !Files.isDirectory(file, NOFOLLOW_LINKS))
        .toList();
  }
}
