package dev.keepsake.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.READ;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.DosFileAttributeView;

/**
 * Operations on whole files. A write that fails or is killed leaves the old file or the new one,
 * and each operation {@linkplain Retry waits} for a file that another program holds.
 */
public final class SafeFiles {
  private SafeFiles() {}

  /** Writes a file, which keeps its permissions if it exists. A link is replaced, not followed. */
  public static void replace(Path file, byte[] bytes) throws IOException {
    try (TemporaryFile next = TemporaryFile.toReplace(file, bytes)) {
      next.moveTo(file);
    }
    syncFolder(folderOf(file));
  }

  /** Writes a file that must not exist yet. */
  public static void create(Path file, byte[] bytes) throws IOException {
    try (TemporaryFile next = TemporaryFile.write(folderOf(file), bytes)) {
      next.move(file);
    }
    syncFolder(folderOf(file));
  }

  /** Reads a whole file. */
  public static byte[] read(Path file) throws IOException {
    return new Retry().run(() -> Files.readAllBytes(file));
  }

  /** Deletes a file, a link or an empty folder, and returns whether there was one. */
  public static boolean delete(Path file) throws IOException {
    return new Retry().run(() -> deleteOnce(file));
  }

  static boolean deleteOnce(Path file) throws IOException {
    try {
      return Files.deleteIfExists(file);
    } catch (AccessDeniedException e) {
      // Windows alone refuses to delete a read-only file.
      DosFileAttributeView dos =
          Files.getFileAttributeView(file, DosFileAttributeView.class, NOFOLLOW_LINKS);
      if (isPosix(file) || dos == null || !dos.readAttributes().isReadOnly()) {
        throw e;
      }
      dos.setReadOnly(false);
      return Files.deleteIfExists(file);
    }
  }

  /**
   * Makes a folder's entries outlast a power cut, where the system can. Windows and some network
   * mounts cannot, and Java tells their refusal from a disk's failure only in the user's language.
   * So a sync that fails is tried again: a system that cannot sync folders refuses both times.
   */
  public static void syncFolder(Path folder) throws IOException {
    Retry retry = new Retry();
    try {
      retry.run(() -> sync(folder));
    } catch (IOException first) {
      try {
        retry.run(() -> sync(folder));
      } catch (IOException unsupported) {
        return;
      }
      throw first; // The second sync does not repeat the writes that the first one lost.
    }
  }

  private static boolean sync(Path folder) throws IOException {
    FileChannel channel;
    try {
      channel = FileChannel.open(folder, READ);
    } catch (IOException e) {
      return false; // Windows does not open folders.
    }
    try (channel) {
      channel.force(true);
      return true;
    }
  }

  /** Whether a path leads to stored bytes. False if its attributes cannot be read. */
  public static boolean isFile(Path path) {
    try {
      return isFile(path, Files.readAttributes(path, BasicFileAttributes.class));
    } catch (IOException e) {
      return false;
    }
  }

  /**
   * Whether these are the attributes of stored bytes. Unlike {@link Files#isRegularFile}, this
   * accepts what Windows calls "other": OneDrive's placeholders and deduplicated files. The "other"
   * files of Unix are pipes and devices, which have no size, and block whoever opens them.
   */
  public static boolean isFile(Path path, BasicFileAttributes attributes) {
    return attributes.isRegularFile()
        || (attributes.isOther()
            && !attributes.isDirectory()
            && (attributes.size() > 0 || !isPosix(path)));
  }

  static boolean isPosix(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  static Path folderOf(Path file) {
    return requireNonNullElse(file.toAbsolutePath().getParent(), file);
  }
}
