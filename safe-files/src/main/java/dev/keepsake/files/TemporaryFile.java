package dev.keepsake.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InputStream;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HexFormat;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A whole file under a name of its own, which can take another's place in one step. Closing deletes
 * it unless it has been moved. For a single file, {@link SafeFiles#replace} takes all the steps.
 */
public final class TemporaryFile implements AutoCloseable {
  private interface Contents {
    void writeTo(FileChannel channel) throws IOException;
  }

  private static final String SUFFIX = ".tmp";

  /** A channel copies through native memory as large as the buffer that it is given. */
  private static final int CHUNK = 256 << 10;

  private final Path path;
  private boolean moved;

  /** No name is used twice, so a file that a scanner still holds is in nobody's way. */
  private TemporaryFile(Path folder) {
    String random = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    this.path = folder.resolve(".keepsake-" + random + SUFFIX);
  }

  /** Writes bytes to a new file in a folder, and syncs it. */
  public static TemporaryFile write(Path folder, byte[] bytes, FileAttribute<?>... attributes)
      throws IOException {
    return create(
        folder,
        channel -> {
          for (int at = 0; at < bytes.length; ) {
            at += channel.write(ByteBuffer.wrap(bytes, at, Math.min(CHUNK, bytes.length - at)));
          }
        },
        attributes);
  }

  /** Writes the next version of a file beside it, with the permissions that the file has now. */
  public static TemporaryFile toReplace(Path file, byte[] bytes) throws IOException {
    Path folder = SafeFiles.folderOf(file);
    if (!Files.exists(file) || !SafeFiles.isPosix(file)) {
      return write(folder, bytes);
    }
    Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(file);
    TemporaryFile next = write(folder, bytes, PosixFilePermissions.asFileAttribute(permissions));
    try {
      // The umask may have taken some away.
      if (!Files.getPosixFilePermissions(next.path).equals(permissions)) {
        Files.setPosixFilePermissions(next.path, permissions);
      }
      return next;
    } catch (IOException e) {
      next.close();
      throw e;
    }
  }

  /** Copies the contents of a file to a new one in a folder, and syncs that. */
  public static TemporaryFile copy(Path folder, Path source) throws IOException {
    return create(
        folder,
        channel -> {
          try (InputStream in = Files.newInputStream(source)) {
            in.transferTo(Channels.newOutputStream(channel));
          }
        });
  }

  /** Moves a file into a folder on the same disk: a deletion that {@link #moveTo} can undo. */
  public static TemporaryFile take(Path folder, Path file) throws IOException {
    TemporaryFile taken = new TemporaryFile(folder);
    new Retry().run(() -> Files.move(file, taken.path, ATOMIC_MOVE));
    return taken;
  }

  private static TemporaryFile create(
      Path folder, Contents contents, FileAttribute<?>... attributes) throws IOException {
    return new Retry()
        .run(
            () -> {
              TemporaryFile file = new TemporaryFile(folder);
              FileChannel channel =
                  FileChannel.open(file.path, Set.of(CREATE_NEW, WRITE), attributes);
              // Synced before it is closed, which is when a scanner takes hold of it.
              try (channel) {
                contents.writeTo(channel);
                channel.force(true);
              } catch (IOException e) {
                file.close();
                throw e;
              }
              return file;
            });
  }

  /**
   * Deletes the temporary files in a folder where nobody is writing now. One that cannot be deleted
   * at once stays for the next call.
   */
  public static void deleteLeftovers(Path folder) throws IOException {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
      for (Path file : files) {
        if (file.toString().endsWith(SUFFIX)) {
          try {
            SafeFiles.deleteOnce(file);
          } catch (IOException e) {
            log(Level.DEBUG, file, e);
          }
        }
      }
    } catch (DirectoryIteratorException e) {
      throw e.getCause();
    }
  }

  /**
   * Takes the place of a file or link, or a free name. To outlast a power cut, the change then
   * needs {@link SafeFiles#syncFolder}.
   */
  public void moveTo(Path target) throws IOException {
    if (Files.exists(target, NOFOLLOW_LINKS)
        && !Files.isSymbolicLink(target)
        && !SafeFiles.isFile(target)) {
      throw new FileSystemException(target.toString(), null, "it is not a file");
    }
    move(target, ATOMIC_MOVE, REPLACE_EXISTING);
  }

  void move(Path target, CopyOption... options) throws IOException {
    new Retry().run(() -> Files.move(path, target, options));
    moved = true;
  }

  @Override
  public void close() {
    if (!moved) {
      try {
        SafeFiles.delete(path);
      } catch (IOException e) {
        log(Level.WARNING, path, e);
      }
    }
  }

  private static void log(Level level, Path file, IOException e) {
    System.getLogger(TemporaryFile.class.getName())
        .log(level, "Cannot delete the temporary file " + file + ": " + e);
  }
}
