package dev.keepsake.data.internal;

import static java.util.Objects.requireNonNull;

import dev.keepsake.data.internal.syntax.Limits;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Bounded reads and atomic writes, on any file system. */
final class Disk {
  private static final System.Logger LOG = System.getLogger(Disk.class.getName());

  private Disk() {}

  static byte[] read(Path file) throws IOException {
    checkSize(Files.size(file));
    return Files.readAllBytes(file);
  }

  static void checkSize(long bytes) throws IOException {
    if (bytes > (long) Limits.FILE_MIB << 20) {
      throw new IOException("it is larger than the limit of " + Limits.FILE_MIB + " MiB");
    }
  }

  static String revisionOf(byte[] bytes) {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java platform has SHA-256", e);
    }
  }

  /**
   * Replaces files. All are written in full beside their places before the first is renamed, and a
   * rename that fails undoes the earlier ones, so a failure changes none.
   */
  static void replace(Map<Path, byte[]> contents) {
    Map<Path, Path> staged = new LinkedHashMap<>();
    Map<Path, Optional<byte[]>> replaced = new LinkedHashMap<>();
    Path current = null;
    try {
      for (Map.Entry<Path, byte[]> entry : contents.entrySet()) {
        current = entry.getKey();
        Path temporary = current.resolveSibling("." + UUID.randomUUID() + ".tmp");
        staged.put(current, temporary);
        stage(current, temporary, entry.getValue());
      }
      for (Map.Entry<Path, Path> entry : staged.entrySet()) {
        current = entry.getKey();
        boolean last = replaced.size() == staged.size() - 1;
        Optional<byte[]> old =
            !last && Files.exists(current) ? Optional.of(read(current)) : Optional.empty();
        rename(entry.getValue(), current);
        replaced.put(current, old);
      }
    } catch (IOException e) {
      staged.forEach((target, temporary) -> undo(target, temporary, replaced));
      throw Refusals.io("write " + requireNonNull(current).getFileName(), e);
    }
  }

  private static void stage(Path target, Path temporary, byte[] bytes) throws IOException {
    checkSize(bytes.length);
    boolean exists = Files.exists(target);
    // A rename would go through, but version control marks files read-only until checked out.
    if (exists && !Files.isWritable(target)) {
      throw new IOException("it is read-only");
    }
    try (FileChannel channel =
        FileChannel.open(temporary, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      ByteBuffer buffer = ByteBuffer.wrap(bytes);
      while (buffer.hasRemaining()) {
        channel.write(buffer);
      }
      channel.force(true);
    }
    if (exists && target.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.setPosixFilePermissions(temporary, Files.getPosixFilePermissions(target));
    }
  }

  private static void rename(Path from, Path to) throws IOException {
    Files.move(from, to, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
  }

  private static void undo(Path target, Path temporary, Map<Path, Optional<byte[]>> replaced) {
    try {
      Optional<byte[]> old = replaced.getOrDefault(target, Optional.empty());
      if (old.isPresent()) {
        stage(target, temporary, old.get());
        rename(temporary, target);
      } else {
        Files.deleteIfExists(replaced.containsKey(target) ? target : temporary);
      }
    } catch (IOException e) {
      LOG.log(System.Logger.Level.WARNING, "Cannot undo the failed write of " + target, e);
    }
  }
}
