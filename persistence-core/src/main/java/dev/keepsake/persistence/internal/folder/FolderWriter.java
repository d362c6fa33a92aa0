package dev.keepsake.persistence.internal.folder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.keepsake.files.Retry;
import dev.keepsake.files.SafeFiles;
import dev.keepsake.files.TemporaryFile;
import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveException.Reason;
import dev.keepsake.persistence.ProfileStore.Replacement;
import dev.keepsake.persistence.SlotInfo;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Changes a folder of saves, in an order that is safe to stop at any step. */
record FolderWriter(Layout layout) {
  /** A file lock belongs to the whole process, so its threads take turns here first. */
  private static final List<Object> TURNS = Stream.generate(Object::new).limit(64).toList();

  private interface Change {
    boolean make() throws IOException;
  }

  void write(String slot, byte[] bytes) throws IOException {
    locked(
        () -> {
          replace(slot, bytes, false);
          return true;
        });
  }

  /** Asks for a slot's next save while it is this writer's turn. Returns whether there was one. */
  boolean update(String slot, Supplier<Optional<Replacement>> change) throws IOException {
    return locked(
        () -> {
          Optional<Replacement> next = change.get();
          if (next.isPresent()) {
            replace(slot, next.get().file().bytes(), next.get().ofDamaged());
          } else {
            // The write that put the save there may have failed at this last step.
            SafeFiles.syncFolder(layout.root());
          }
          return next.isPresent();
        });
  }

  private void replace(String slot, byte[] bytes, boolean damaged) throws IOException {
    Path file = layout.file(slot);
    if (Files.isDirectory(file, NOFOLLOW_LINKS)) {
      throw inTheWay(file, "a folder");
    }
    recordName(slot);
    try (TemporaryFile next = TemporaryFile.write(layout.backups(), bytes)) {
      keep(slot, file, damaged);
      next.moveTo(file);
    }
    SafeFiles.syncFolder(layout.root());
    prune(slot, file);
  }

  boolean delete(String slot) throws IOException {
    Path history = layout.history(slot);
    if (Files.notExists(layout.file(slot), NOFOLLOW_LINKS) && Files.notExists(history)) {
      return false;
    }
    return locked(
        () -> {
          refuseLink(history);
          Path file = layout.file(slot);
          // The save goes first, so that a kill never leaves it without its generations.
          List<Path> files = new ArrayList<>();
          if (!Files.notExists(file, NOFOLLOW_LINKS) && !Files.isDirectory(file, NOFOLLOW_LINKS)) {
            files.add(file);
          }
          files.addAll(new History(history).all());
          deleteAllOrNone(files);
          deleteHistoryFolder(slot);
          return !files.isEmpty();
        });
  }

  /**
   * Moves all the files away before it deletes any, and moves them back if one fails. Windows
   * refuses to move any file that it would refuse to delete.
   */
  private void deleteAllOrNone(List<Path> files) throws IOException {
    List<TemporaryFile> taken = new ArrayList<>();
    try {
      for (Path file : files) {
        taken.add(TemporaryFile.take(layout.backups(), file));
      }
      SafeFiles.syncFolder(layout.root());
    } catch (IOException e) {
      for (int i = taken.size() - 1; i >= 0; i--) {
        try {
          taken.get(i).moveTo(files.get(i));
        } catch (IOException alsoFailed) {
          e.addSuppressed(alsoFailed);
        }
      }
      throw e;
    }
    taken.forEach(TemporaryFile::close);
  }

  private void deleteHistoryFolder(String slot) {
    Path folder = layout.history(slot);
    Path nameFile = layout.nameFile(slot);
    try {
      if (nameFile != null) {
        SafeFiles.delete(nameFile);
      }
      if (Layout.entries(folder).isEmpty()) {
        SafeFiles.delete(folder);
      }
    } catch (IOException e) {
      warn("Deleted a save, but the folder " + folder + " stays.", e);
    }
  }

  private boolean locked(Change change) throws IOException {
    create(layout.root().toAbsolutePath());
    refuseLink(layout.backups());
    create(layout.backups());
    synchronized (TURNS.get(Math.floorMod(layout.root().toRealPath().hashCode(), TURNS.size()))) {
      try (FileChannel lock =
          new Retry().run(() -> FileChannel.open(layout.lock(), CREATE, WRITE, NOFOLLOW_LINKS))) {
        lock.lock();
        TemporaryFile.deleteLeftovers(layout.backups());
        return change.make();
      }
    }
  }

  private void recordName(String slot) throws IOException {
    refuseLink(layout.history(slot));
    Path nameFile = layout.nameFile(slot);
    if (nameFile != null) {
      create(layout.history(slot));
      try (TemporaryFile name = TemporaryFile.write(layout.backups(), slot.getBytes(UTF_8))) {
        name.moveTo(nameFile);
      }
      SafeFiles.syncFolder(layout.history(slot));
    }
  }

  /** Adds the file that is about to be replaced to its slot's history, and leaves it in place. */
  private void keep(String slot, Path file, boolean damaged) throws IOException {
    SlotInfo old = SaveFiles.check(slot, file, new Retry());
    if (old == null) {
      // Replacing a link that leads to no save loses nothing.
      if (!Files.notExists(file, NOFOLLOW_LINKS) && !Files.isSymbolicLink(file)) {
        throw inTheWay(file, "not a file that can be kept as a generation");
      }
      return;
    }
    Path folder = layout.history(slot);
    create(folder);
    History history = new History(folder);
    if (!history.endsWith(file)) {
      Path kept = history.next(damaged || old.damaged());
      // A second name for a link or a cloud's placeholder would not hold the bytes themselves.
      if (!Files.isRegularFile(file, NOFOLLOW_LINKS) || !linked(file, kept)) {
        try (TemporaryFile copy = TemporaryFile.copy(layout.backups(), file)) {
          copy.moveTo(kept);
        }
      }
    }
    SafeFiles.syncFolder(folder);
  }

  private static boolean linked(Path file, Path link) {
    try {
      Files.createLink(link, file);
      return true;
    } catch (IOException | UnsupportedOperationException e) {
      return false; // Memory cards and many network shares have no hard links.
    }
  }

  private void prune(String slot, Path file) {
    try {
      for (Path needless : new History(layout.history(slot)).needless(slot, file)) {
        SafeFiles.delete(needless);
      }
    } catch (IOException e) {
      warn("Saved " + file + ", but an old generation stays for now.", e);
    }
  }

  private static void warn(String message, IOException cause) {
    System.getLogger(FolderWriter.class.getName()).log(Level.WARNING, message, cause);
  }

  /** Creates a folder and those above it, so that they outlast a power cut. */
  private static void create(Path folder) throws IOException {
    Path parent = folder.getParent();
    if (parent != null && !Files.isDirectory(folder)) {
      create(parent);
      new Retry().run(() -> Files.createDirectories(folder));
      SafeFiles.syncFolder(parent);
    }
  }

  /** A folder of saves may come from a stranger, and must not lead our writes elsewhere. */
  static void refuseLink(Path folder) {
    if (Files.isSymbolicLink(folder)) {
      throw inTheWay(folder, "a symbolic link");
    }
  }

  private static SaveException inTheWay(Path path, String what) {
    return new SaveException(Reason.STORAGE, path + " is " + what, "Move it out of the way.");
  }
}
