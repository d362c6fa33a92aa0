package dev.keepsake.persistence.internal.folder;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Every operation by which the store changes a disk, so that tests can fail each in turn. */
class Disk {
  /** A channel copies through native memory as large as the buffer that it is given. */
  static final int CHUNK = 256 << 10;

  private static final int RENAME_ATTEMPTS = 8;

  void createFolder(Path folder) throws IOException {
    Files.createDirectories(folder);
  }

  /** Writes a new file. */
  void write(Path file, byte[] bytes) throws IOException {
    try (FileChannel channel = FileChannel.open(file, CREATE_NEW, WRITE)) {
      for (int at = 0; at < bytes.length; ) {
        at += channel.write(ByteBuffer.wrap(bytes, at, Math.min(CHUNK, bytes.length - at)));
      }
    }
  }

  void copy(Path from, Path to) throws IOException {
    try (InputStream in = Files.newInputStream(from)) {
      Files.copy(in, to); // From a stream, so that the copy of a read-only file can be synced.
    }
  }

  void link(Path existing, Path link) throws IOException {
    Files.createLink(link, existing);
  }

  void sync(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file, WRITE)) {
      channel.force(true);
    }
  }

  /** Makes a folder's entries durable, where the system has a way to ask for that. */
  void syncFolder(Path folder) throws IOException {
    FileChannel channel;
    try {
      channel = FileChannel.open(folder, READ);
    } catch (IOException e) {
      return; // Windows does not open folders.
    }
    try (channel) {
      channel.force(true);
    } catch (IOException e) {
      if (!"Invalid argument".equals(e.getMessage())) { // How some network mounts decline.
        throw e;
      }
    }
  }

  /** Replaces a file in one step. Windows refuses for as long as a virus scanner has it open. */
  void rename(Path from, Path to) throws IOException {
    for (int attempt = 1; ; attempt++) {
      try {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
        return;
      } catch (AccessDeniedException e) {
        if (attempt == RENAME_ATTEMPTS) {
          throw e;
        }
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(4L << attempt));
      }
    }
  }

  boolean delete(Path file) throws IOException {
    return Files.deleteIfExists(file);
  }
}
