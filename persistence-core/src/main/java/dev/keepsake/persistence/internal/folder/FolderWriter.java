package dev.keepsake.persistence.internal.folder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveException.Reason;
import dev.keepsake.persistence.SlotInfo;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Changes a folder of saves, in an order that is safe to stop at any step. */
record FolderWriter(Layout layout, Disk disk) {
  /** A file lock belongs to the whole process, so its threads take turns here first. */
  private static final List<Object> TURNS = Stream.generate(Object::new).limit(64).toList();

  private interface Change {
    boolean make() throws IOException;
  }

  void write(String slot, byte[] bytes) throws IOException {
    locked(
        () -> {
          Path file = layout.file(slot);
          if (Files.isDirectory(file, NOFOLLOW_LINKS)) {
            throw inTheWay(file, "a folder");
          }
          recordName(slot);
          disk.write(layout.temporary(), bytes);
          disk.sync(layout.temporary());
          keep(slot, file);
          disk.rename(layout.temporary(), file);
          disk.syncFolder(layout.root());
          prune(slot, file);
          return true;
        });
  }

  boolean delete(String slot) throws IOException {
    Path history = layout.history(slot);
    if (!Files.exists(layout.file(slot), NOFOLLOW_LINKS) && !Files.exists(history)) {
      return false;
    }
    return locked(
        () -> {
          refuseLink(history);
          Path file = layout.file(slot);
          boolean deleted = false;
          // The save goes last: if this stops halfway, there is still a slot to delete again.
          for (Path earlier : new History(history).all()) {
            deleted |= disk.delete(earlier);
          }
          deleted |= !Files.isDirectory(file, NOFOLLOW_LINKS) && disk.delete(file);
          disk.syncFolder(layout.root());
          Path nameFile = layout.nameFile(slot);
          if (nameFile != null) {
            disk.delete(nameFile);
          }
          if (Layout.entries(history).isEmpty()) {
            disk.delete(history);
          }
          return deleted;
        });
  }

  private boolean locked(Change change) throws IOException {
    create(layout.root().toAbsolutePath());
    refuseLink(layout.backups());
    create(layout.backups());
    synchronized (TURNS.get(Math.floorMod(layout.root().toRealPath().hashCode(), TURNS.size()))) {
      try (FileChannel lock = FileChannel.open(layout.lock(), CREATE, WRITE, NOFOLLOW_LINKS)) {
        lock.lock();
        clearTemporaries();
        try {
          return change.make();
        } catch (IOException e) {
          try {
            clearTemporaries();
          } catch (IOException alsoFailed) {
            e.addSuppressed(alsoFailed);
          }
          throw e;
        }
      }
    }
  }

  private void clearTemporaries() throws IOException {
    for (Path file : List.of(layout.temporary(), layout.temporaryCopy())) {
      if (Files.exists(file, NOFOLLOW_LINKS)) {
        disk.delete(file);
      }
    }
  }

  private void recordName(String slot) throws IOException {
    refuseLink(layout.history(slot));
    Path nameFile = layout.nameFile(slot);
    if (nameFile != null) {
      create(layout.history(slot));
      disk.write(layout.temporary(), slot.getBytes(UTF_8));
      disk.sync(layout.temporary());
      disk.rename(layout.temporary(), nameFile);
      disk.syncFolder(layout.history(slot));
    }
  }

  /** Adds the file that is about to be replaced to its slot's history, and leaves it in place. */
  private void keep(String slot, Path file) throws IOException {
    SlotInfo old = SaveFiles.check(slot, file);
    if (old == null) {
      return;
    }
    Path folder = layout.history(slot);
    create(folder);
    History history = new History(folder);
    if (!history.endsWith(file)) {
      Path kept = history.next(old.damaged());
      if (Files.isSymbolicLink(file) || !linked(file, kept)) {
        disk.copy(file, layout.temporaryCopy());
        disk.sync(layout.temporaryCopy());
        disk.rename(layout.temporaryCopy(), kept);
      }
    }
    disk.syncFolder(folder);
  }

  private boolean linked(Path file, Path link) {
    try {
      disk.link(file, link);
      return true;
    } catch (IOException | UnsupportedOperationException e) {
      return false; // Memory cards and many network shares have no hard links.
    }
  }

  private void prune(String slot, Path file) {
    try {
      for (Path needless : new History(layout.history(slot)).needless(slot, file)) {
        disk.delete(needless);
      }
    } catch (IOException e) {
      System.getLogger(FolderWriter.class.getName())
          .log(Level.WARNING, "Saved " + file + ", but an old generation stays for now.", e);
    }
  }

  /** Creates a folder and those above it, so that they outlast a power cut. */
  private void create(Path folder) throws IOException {
    Path parent = folder.getParent();
    if (parent != null && !Files.isDirectory(folder)) {
      create(parent);
      disk.createFolder(folder);
      disk.syncFolder(parent);
    }
  }

  /** A folder of saves may come from a stranger, and must not lead our writes elsewhere. */
  private static void refuseLink(Path folder) {
    if (Files.isSymbolicLink(folder)) {
      throw inTheWay(folder, "a symbolic link");
    }
  }

  private static SaveException inTheWay(Path path, String what) {
    return new SaveException(Reason.STORAGE, path + " is " + what, "Move it out of the way.");
  }
}
