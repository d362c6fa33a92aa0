package dev.keepsake.persistence.internal.catalog;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.CRC32C;

/**
 * Holds the lock on the cache's files. MapDB can hang or give wrong data on a damaged file, so a
 * file is opened only if it is sealed: its size and checksum are those that were noted when it was
 * last closed.
 */
final class CacheFolder implements AutoCloseable {
  /** The number must change whenever records, sizes or shapes do. */
  private static final String NAME = "catalog-1";

  /** Nothing says when a save is gone for good, so past this size the cache starts afresh. */
  private static final long MAX_BYTES = 1L << 30;

  /**
   * The folders that this process has taken. A second thread must not even open the lock file:
   * closing it again would release the first thread's lock.
   */
  private static final Set<Path> IN_USE = ConcurrentHashMap.newKeySet();

  private final Path folder;
  private final FileChannel lock;

  private CacheFolder(Path folder, FileChannel lock) {
    this.folder = folder;
    this.lock = lock;
  }

  /** Takes a folder, or throws at once if someone else has it. */
  static CacheFolder take(Path path) throws IOException {
    if (!Files.isDirectory(path)) {
      Files.createDirectories(path);
      if (path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        // The cache holds values from saves that other users may not be able to read.
        Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
      }
    }
    Path folder = path.toRealPath();
    if (!IN_USE.add(folder)) {
      throw new IOException("Another thread is using " + folder);
    }
    FileChannel lock = null;
    try {
      lock = FileChannel.open(folder.resolve(NAME + ".lock"), CREATE, WRITE);
      if (lock.tryLock() == null) {
        throw new IOException("Another process is using " + folder);
      }
      return new CacheFolder(folder, lock);
    } catch (IOException | RuntimeException e) {
      try {
        if (lock != null) {
          lock.close();
        }
      } finally {
        IN_USE.remove(folder);
      }
      throw e;
    }
  }

  Path database() {
    return folder.resolve(NAME + ".db");
  }

  private Path sealFile() {
    return folder.resolve(NAME + ".seal");
  }

  boolean isSealed() throws IOException {
    return Files.isRegularFile(database())
        && Files.size(database()) <= MAX_BYTES
        && Files.isRegularFile(sealFile())
        && Files.size(sealFile()) == 2 * Long.BYTES
        && Arrays.equals(Files.readAllBytes(sealFile()), measure());
  }

  void seal() throws IOException {
    Files.write(sealFile(), measure());
  }

  void unseal() throws IOException {
    Files.deleteIfExists(sealFile());
  }

  private byte[] measure() throws IOException {
    CRC32C checksum = new CRC32C();
    long size = 0;
    try (InputStream in = Files.newInputStream(database())) {
      byte[] buffer = new byte[1 << 16];
      for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
        checksum.update(buffer, 0, read);
        size += read;
      }
    }
    return ByteBuffer.allocate(2 * Long.BYTES).putLong(size).putLong(checksum.getValue()).array();
  }

  @Override
  public void close() throws IOException {
    try {
      lock.close();
    } finally {
      IN_USE.remove(folder);
    }
  }
}
