package dev.keepsake.format;

import dev.keepsake.format.spi.Envelope;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The bytes of a save, whose lengths and checksums hold. The body is not yet decoded. */
public final class SaveFile {
  /** The newest version of the format that this release reads, and the one that it writes. */
  public static final int FORMAT_VERSION = 2;

  /**
   * What the start of a save says about all of it.
   *
   * @param size of the whole file, in bytes
   * @param checksum the same for two saves with the same body, whatever their headers
   */
  public record Summary(SaveHeader header, long size, boolean hasThumbnail, String checksum) {}

  private final byte[] bytes;
  private final Envelope envelope;

  private SaveFile(byte[] bytes, Envelope envelope) {
    this.bytes = bytes;
    this.envelope = envelope;
  }

  /**
   * Checks every byte of a save. The array is kept, and must not be changed afterwards.
   *
   * @throws SaveException if it is foreign, damaged or of a newer format
   */
  public static SaveFile of(byte[] bytes) {
    Envelope envelope = Envelope.parse(bytes, bytes.length);
    envelope.verify(bytes);
    return new SaveFile(bytes, envelope);
  }

  /**
   * Reads the header alone, which is usually within the first kilobyte. This finds a damaged header
   * and a file of the wrong length, but not damage in the body.
   *
   * @param size the length of the whole file
   * @throws SaveException if it is foreign, damaged or of a newer format
   */
  public static Summary summarize(InputStream start, long size) throws IOException {
    return Envelope.read(start, size).summary();
  }

  /** What {@link #summarize} would give for these bytes. */
  public Summary summary() {
    return envelope.summary();
  }

  /** What a load screen shows about this save. */
  public SaveHeader header() {
    return summary().header();
  }

  /** The PNG image that the game gave, if any. */
  public Optional<byte[]> thumbnail() {
    return Optional.of(envelope.thumbnail(bytes)).filter(image -> image.length > 0);
  }

  /** The same state under another header, and with another thumbnail or, given no bytes, none. */
  public SaveFile withHeader(SaveHeader header, byte[] thumbnail) {
    return of(
        Envelope.wrap(
            header,
            thumbnail,
            List.of(Arrays.copyOfRange(bytes, envelope.bodyStart(), bytes.length))));
  }

  /** The whole file. The array is not a copy. */
  public byte[] bytes() {
    return bytes;
  }
}
