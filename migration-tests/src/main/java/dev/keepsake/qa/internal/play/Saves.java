package dev.keepsake.qa.internal.play;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.format.spi.Envelope;
import dev.keepsake.persistence.internal.Inspection;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Reads save files, and gives them other headers. */
public final class Saves {
  private Saves() {}

  /** Reads and verifies a file. Every failure is a {@link SaveException}. */
  public static SaveFile read(Path file) {
    try {
      return Inspection.read(
          Files.size(file),
          count -> {
            try (InputStream in = Files.newInputStream(file)) {
              return in.readNBytes(count);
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

  /** The same state under another header and thumbnail. */
  public static SaveFile relabel(SaveFile file, SaveHeader header, byte[] thumbnail) {
    try {
      byte[] body =
          dev.keepsake.format.spi.proto.SaveFile.parseFrom(file.bytes()).getBody().toByteArray();
      return SaveFile.of(Envelope.wrap(header, thumbnail, List.of(body)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
