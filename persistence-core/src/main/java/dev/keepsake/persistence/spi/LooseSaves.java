package dev.keepsake.persistence.spi;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveFile;
import dev.keepsake.persistence.internal.Inspection;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Saves that are files anywhere, and not slots of a store. */
public final class LooseSaves {
  private LooseSaves() {}

  /** Reads and verifies a file. Every failure is a {@link SaveException}. */
  public static SaveFile read(Path file) {
    try {
      return Inspection.read(
          Files.size(file),
          count -> {
            try (InputStream in = Files.newInputStream(file)) {
              byte[] bytes = new byte[count];
              int read = in.readNBytes(bytes, 0, count);
              return read == count ? bytes : Arrays.copyOf(bytes, read);
            }
          });
    } catch (IOException e) {
      throw new SaveException(
          SaveException.Reason.STORAGE,
          "the file cannot be read (" + e.getClass().getSimpleName() + ")",
          "Check its permissions and its disk.",
          e);
    }
  }
}
