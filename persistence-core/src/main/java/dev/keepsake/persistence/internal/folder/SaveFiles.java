package dev.keepsake.persistence.internal.folder;

import dev.keepsake.files.Retry;
import dev.keepsake.files.SafeFiles;
import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveException.Reason;
import dev.keepsake.format.SaveFile;
import dev.keepsake.persistence.SlotInfo;
import dev.keepsake.persistence.internal.Inspection;
import dev.keepsake.persistence.internal.StoreErrors;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads files that may be saves. Size and bytes come from one open channel, so a file that is
 * replaced meanwhile does not look damaged. A pipe is not opened, as that would block.
 */
final class SaveFiles {
  /** The coarsest clock of any file system. Two writes within it can leave the same times. */
  private static final Duration TICK = Duration.ofSeconds(2);

  /** A channel copies through native memory as large as the buffer that it is given. */
  private static final int CHUNK = 256 << 10;

  private SaveFiles() {}

  /** Returns text that any later write to a file changes, unless it has only just been written. */
  static Optional<String> stamp(Path file) {
    // Tools put the modification time back, but none can do so with Unix's change time.
    boolean unix = file.getFileSystem().supportedFileAttributeViews().contains("unix");
    String attribute = unix ? "unix:ctime" : "lastModifiedTime";
    try {
      Instant changed = ((FileTime) Files.getAttribute(file, attribute)).toInstant();
      return changed.plus(TICK).isBefore(Instant.now())
          ? Optional.of(changed.getEpochSecond() + "." + changed.getNano())
          : Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  static SaveFile read(Path file) throws IOException {
    try {
      return new Retry().run(() -> readOnce(file));
    } catch (NoSuchFileException e) {
      throw StoreErrors.missing();
    }
  }

  private static SaveFile readOnce(Path file) throws IOException {
    sizeOf(file);
    try (FileChannel channel = FileChannel.open(file)) {
      return Inspection.read(channel.size(), count -> first(channel, count));
    }
  }

  /** Describes a file from its header, or returns null if there is none. */
  static @Nullable SlotInfo glance(String slot, Path file, Retry retry) {
    return describe(slot, file, false, retry);
  }

  /** Describes a file from all its bytes, or returns null if there is none. */
  static @Nullable SlotInfo check(String slot, Path file, Retry retry) {
    return describe(slot, file, true, retry);
  }

  private static @Nullable SlotInfo describe(String slot, Path file, boolean whole, Retry retry) {
    try {
      return retry.run(() -> describeOnce(slot, file, whole));
    } catch (NoSuchFileException e) {
      return null;
    } catch (IOException e) {
      return Inspection.refused(slot, null, 0, failure(e));
    }
  }

  private static SlotInfo describeOnce(String slot, Path file, boolean whole) throws IOException {
    long size = sizeOf(file);
    try (FileChannel channel = FileChannel.open(file)) {
      Inspection.Source<IOException> source = count -> first(channel, count);
      if (whole) {
        return Inspection.check(slot, channel.size(), source);
      }
      // Asking the channel for the size again only when in doubt saves a listing a call per file.
      SlotInfo info = Inspection.glance(slot, size, source);
      return info.damaged() && channel.size() != size
          ? Inspection.glance(slot, channel.size(), source)
          : info;
    }
  }

  /** A folder, a pipe or a device counts as missing. */
  private static long sizeOf(Path file) throws IOException {
    BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
    if (!SafeFiles.isFile(file, attributes)) {
      throw new NoSuchFileException(file.toString());
    }
    return attributes.size();
  }

  private static byte[] first(FileChannel channel, int count) throws IOException {
    byte[] bytes = new byte[count];
    for (int at = 0; at < count; ) {
      int read = channel.read(ByteBuffer.wrap(bytes, at, Math.min(CHUNK, count - at)), at);
      if (read < 0) {
        return Arrays.copyOf(bytes, at);
      }
      at += read;
    }
    return bytes;
  }

  /** Words a failure of the disk. Some exceptions give a path and leave the rest to their type. */
  static SaveException failure(IOException e) {
    String problem;
    if (e instanceof AccessDeniedException) {
      problem = "access to " + e.getMessage() + " is denied";
    } else if (e instanceof FileAlreadyExistsException || e instanceof NotDirectoryException) {
      problem = e.getMessage() + " is not a folder";
    } else if (e instanceof NoSuchFileException) {
      problem = e.getMessage() + " is not there";
    } else {
      problem = "the disk failed (" + (e.getMessage() == null ? e : e.getMessage()) + ")";
    }
    String remedy = "Check that the disk has room and that the game may use the saves folder.";
    if (Retry.mayBeHeld(e)) {
      remedy += " If another program has the file open, close it and try again.";
    }
    return new SaveException(Reason.STORAGE, problem, remedy, e);
  }
}
