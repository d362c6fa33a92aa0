package dev.keepsake.files;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/** A file system in memory, on which a test watches each operation and can make it fail. */
public final class SimulatedDisk {
  public enum Operation {
    CREATE_FOLDER,
    /** Opening a file to read it. */
    READ,
    /** Opening a file to write it, which may create it. */
    OPEN,
    WRITE,
    SYNC,
    LINK,
    RENAME_FROM,
    RENAME_TO,
    DELETE
  }

  /** Hears of an operation before it happens, and fails it by throwing. */
  public interface Watcher {
    void before(Operation operation, Path path) throws IOException;
  }

  /** What Windows refuses while a program has a file open and shares it with nobody. */
  private static final Set<Operation> NEED_SHARING =
      Set.of(
          Operation.READ,
          Operation.OPEN,
          Operation.RENAME_FROM,
          Operation.RENAME_TO,
          Operation.DELETE);

  volatile Watcher watcher = (operation, path) -> {};
  volatile boolean placeholders;
  private final Path home;

  public SimulatedDisk(Configuration system) {
    Path real = Jimfs.newFileSystem(system).getPath("").toAbsolutePath();
    home = new WatchedFileSystem(this, real.getFileSystem()).wrap(real);
  }

  public static SimulatedDisk windows() {
    return new SimulatedDisk(
        Configuration.windows().toBuilder().setAttributeViews("basic", "dos").build());
  }

  /** An empty folder. */
  public Path home() {
    return home;
  }

  public void watch(Watcher watcher) {
    this.watcher = watcher;
  }

  /** Holds files as a virus scanner does, until so many operations on them have been refused. */
  public void hold(Predicate<String> names, int refusals) {
    AtomicInteger left = new AtomicInteger(refusals);
    watch(
        (operation, path) -> {
          if (NEED_SHARING.contains(operation)
              && names.test(String.valueOf(path.getFileName()))
              && left.getAndDecrement() > 0) {
            throw sharingViolation(path);
          }
        });
  }

  /** Holds a file until {@link #release}. */
  public void hold(String name) {
    hold(name::equals, Integer.MAX_VALUE);
  }

  public void release() {
    watch((operation, path) -> {});
  }

  /** From now on the attributes of every file say "other", as in a folder of OneDrive's. */
  public void usePlaceholders() {
    placeholders = true;
  }

  public static FileSystemException sharingViolation(Path path) {
    return new FileSystemException(path.toString(), null, "Die Datei wird bereits verwendet");
  }
}
