package dev.keepsake.data.internal;

import static java.util.Objects.requireNonNull;

import dev.keepsake.data.internal.syntax.Limits;
import dev.keepsake.files.SafeFiles;
import dev.keepsake.files.TemporaryFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Bounded reads, and writes of several files together. */
final class Disk {
  private static final System.Logger LOG = System.getLogger(Disk.class.getName());

  private Disk() {}

  static byte[] read(Path file) throws IOException {
    checkSize(Files.size(file));
    return SafeFiles.read(file);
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
    Map<Path, TemporaryFile> staged = new LinkedHashMap<>();
    Map<Path, Optional<byte[]>> replaced = new LinkedHashMap<>();
    Path current = null;
    try {
      for (Map.Entry<Path, byte[]> entry : contents.entrySet()) {
        current = entry.getKey();
        staged.put(current, stage(current, entry.getValue()));
      }
      for (Map.Entry<Path, TemporaryFile> entry : staged.entrySet()) {
        current = entry.getKey();
        Optional<byte[]> old =
            Files.notExists(current) ? Optional.empty() : Optional.of(read(current));
        entry.getValue().moveTo(current);
        replaced.put(current, old);
        SafeFiles.syncFolder(requireNonNull(current.getParent()));
      }
    } catch (IOException e) {
      replaced.forEach(Disk::undo);
      throw Refusals.io("write " + requireNonNull(current).getFileName(), e);
    } finally {
      staged.values().forEach(TemporaryFile::close);
    }
  }

  private static TemporaryFile stage(Path target, byte[] bytes) throws IOException {
    checkSize(bytes.length);
    // A rename would go through, but version control marks files read-only until checked out.
    if (Files.exists(target) && !Files.isWritable(target)) {
      throw new IOException("it is read-only");
    }
    return TemporaryFile.toReplace(target, bytes);
  }

  private static void undo(Path target, Optional<byte[]> old) {
    try {
      if (old.isPresent()) {
        SafeFiles.replace(target, old.get());
      } else {
        SafeFiles.delete(target);
      }
    } catch (IOException e) {
      LOG.log(System.Logger.Level.WARNING, "Cannot undo the failed write of " + target, e);
    }
  }
}
