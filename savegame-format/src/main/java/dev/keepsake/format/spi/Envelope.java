package dev.keepsake.format.spi;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveException.Reason;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.format.spi.proto.Header;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/**
 * The outer message of a save. Protobuf accepts a message that is cut between fields, or framed in
 * several ways, so this checks for the one framing that we write: no byte can change unnoticed.
 */
public final class Envelope {
  private static final byte[] MAGIC = "\n\bKEEPSAKE".getBytes(US_ASCII);
  private static final int VERSION_TAG = 2 << 3;
  private static final int HEADER_TAG = 3 << 3 | 2;
  private static final int CHECKSUM_TAG = 4 << 3 | 5;
  private static final int THUMBNAIL_FIELD = 5;
  private static final int BODY_FIELD = 6;
  private static final int FIRST_READ = 1024;

  /** More than the magic, the version, and the framing of the header and its checksum. */
  private static final int FRAMING = 32;

  private final Header header;
  private final SaveFile.Summary summary;
  private final int headerEnd;

  private Envelope(Header header, int headerEnd) {
    this.header = header;
    this.headerEnd = headerEnd;
    long bodySize = Integer.toUnsignedLong(header.getBodySize());
    this.summary =
        new SaveFile.Summary(
            Headers.fromMessage(header),
            (long) bodyStart() + bodySize,
            header.getThumbnailSize() > 0,
            HexFormat.of().toHexDigits(header.getBodyChecksum()) + Long.toHexString(bodySize));
  }

  /** Reads as much of a file's start as holds its header. */
  public static Envelope read(InputStream in, long size) throws IOException {
    byte[] start = in.readNBytes(FIRST_READ);
    if (start.length == FIRST_READ) {
      int needed = headerSize(opened(start)) + FRAMING;
      if (needed > FIRST_READ) {
        start = Arrays.copyOf(start, needed);
        start =
            Arrays.copyOf(
                start, FIRST_READ + in.readNBytes(start, FIRST_READ, needed - FIRST_READ));
      }
    }
    return parse(start, size);
  }

  /** Checks the header at the start of a file, and that the file has the length that it gives. */
  public static Envelope parse(byte[] start, long size) {
    CodedInputStream in = opened(start);
    Envelope envelope;
    try {
      int headerSize = headerSize(in);
      int headerStart = MAGIC.length + in.getTotalBytesRead();
      in.skipRawBytes(headerSize);
      if (in.readRawByte() != CHECKSUM_TAG
          || in.readFixed32() != crc32c(start, 0, headerStart + headerSize)) {
        throw SaveException.damaged("its header does not match its checksum");
      }
      checkVersion(CodedInputStream.newInstance(start, MAGIC.length + 1, 5).readUInt32());
      Header header = Header.parser().parseFrom(start, headerStart, headerSize);
      if (Integer.compareUnsigned(header.getThumbnailSize(), SaveLimits.THUMBNAIL_BYTES) > 0) {
        throw SaveException.damaged("its thumbnail is too large");
      }
      envelope = new Envelope(header, MAGIC.length + in.getTotalBytesRead());
    } catch (IOException e) {
      throw unreadableHeader();
    }
    long expected = envelope.summary.size();
    if (size != expected) {
      throw SaveException.damaged(
          (size < expected ? "it is cut short" : "it has bytes past its end")
              + " (expected "
              + expected
              + " bytes, found "
              + size
              + ")");
    }
    return envelope;
  }

  private static CodedInputStream opened(byte[] start) {
    int known = Math.min(start.length, MAGIC.length);
    int wrong = 0;
    for (int i = 0; i < known; i++) {
      wrong += start[i] == MAGIC[i] ? 0 : 1;
    }
    if (wrong > 1 || (wrong == 1 && known < MAGIC.length)) {
      throw new SaveException(
          Reason.FOREIGN,
          "the file is not a Keepsake save",
          "Check that it is the right file, and not a zip or a JSON export of it.");
    } else if (known < MAGIC.length) {
      throw SaveException.damaged(known == 0 ? "it is empty" : "it is cut short");
    }
    return CodedInputStream.newInstance(start, MAGIC.length, start.length - MAGIC.length);
  }

  private static int headerSize(CodedInputStream in) {
    try {
      if (in.readRawByte() == VERSION_TAG) {
        in.readUInt32();
        int size = in.readRawByte() == HEADER_TAG ? in.readUInt32() : -1;
        if (size >= 0 && size <= SaveLimits.HEADER_BYTES) {
          return size;
        }
      }
    } catch (IOException e) {
      throw unreadableHeader();
    }
    throw unreadableHeader();
  }

  private static SaveException unreadableHeader() {
    return SaveException.damaged("its header is cut short or malformed");
  }

  private static void checkVersion(int version) {
    if (version == 0) {
      throw SaveException.damaged("it has no format version");
    } else if (Integer.compareUnsigned(version, SaveFile.FORMAT_VERSION) > 0) {
      throw new SaveException(
          Reason.TOO_NEW,
          "the save has format version "
              + Integer.toUnsignedString(version)
              + ", and this release reads up to "
              + SaveFile.FORMAT_VERSION,
          "Update the game, or Keepsake, to open it.");
    }
  }

  /** Checks everything after the header, in a file of the right length. */
  public void verify(byte[] file) {
    int thumbnailEnd = thumbnailStart() + header.getThumbnailSize();
    if (!framed(file, headerEnd, THUMBNAIL_FIELD, header.getThumbnailSize())
        || crc32c(file, thumbnailStart(), thumbnailEnd) != header.getThumbnailChecksum()) {
      throw SaveException.damaged("its thumbnail does not match its checksum");
    }
    if (!framed(file, thumbnailEnd, BODY_FIELD, header.getBodySize())
        || bodyChecksum(List.of(file), bodyStart()) != header.getBodyChecksum()) {
      throw SaveException.damaged("its body does not match its checksum");
    }
  }

  private static boolean framed(byte[] file, int at, int field, int size) {
    byte[] expected = Column.framing(field, size);
    return Arrays.equals(file, at, at + expected.length, expected, 0, expected.length);
  }

  public SaveFile.Summary summary() {
    return summary;
  }

  public byte[] thumbnail(byte[] file) {
    return Arrays.copyOfRange(file, thumbnailStart(), thumbnailStart() + header.getThumbnailSize());
  }

  private int thumbnailStart() {
    return headerEnd + 1 + CodedOutputStream.computeUInt32SizeNoTag(header.getThumbnailSize());
  }

  public int bodyStart() {
    return thumbnailStart()
        + header.getThumbnailSize()
        + 1
        + CodedOutputStream.computeUInt32SizeNoTag(header.getBodySize());
  }

  /** Returns a whole file, whose body is the parts joined. */
  public static byte[] wrap(SaveHeader header, byte[] thumbnail, List<byte[]> body) {
    int bodySize = body.stream().mapToInt(part -> part.length).sum();
    byte[] message =
        Headers.toMessage(header)
            .setThumbnailSize(thumbnail.length)
            .setThumbnailChecksum(crc32c(thumbnail, 0, thumbnail.length))
            .setBodySize(bodySize)
            .setBodyChecksum(bodyChecksum(body, 0))
            .build()
            .toByteArray();
    refuseAbove(SaveLimits.HEADER_BYTES, message.length, "metadata", "Keep the rest in variables.");
    refuseAbove(SaveLimits.THUMBNAIL_BYTES, thumbnail.length, "thumbnail", "Scale it down.");

    Column start = new Column();
    start.bytes(MAGIC);
    start.varint(VERSION_TAG);
    start.varint(SaveFile.FORMAT_VERSION);
    start.varint(HEADER_TAG);
    start.varint(message.length);
    start.bytes(message);
    int checksum = crc32c(start.array(), 0, start.size());
    start.varint(CHECKSUM_TAG);
    start.fixed32(checksum);
    start.bytes(Column.framing(THUMBNAIL_FIELD, thumbnail.length));
    start.bytes(thumbnail);
    start.bytes(Column.framing(BODY_FIELD, bodySize));

    byte[] file = Arrays.copyOf(start.array(), start.size() + bodySize);
    int at = start.size();
    for (byte[] part : body) {
      System.arraycopy(part, 0, file, at, part.length);
      at += part.length;
    }
    return file;
  }

  private static void refuseAbove(int limit, int size, String what, String remedy) {
    if (size > limit) {
      throw new SaveException(
          Reason.TOO_LARGE,
          "the " + what + " takes " + size + " bytes, and the limit is " + limit,
          remedy);
    }
  }

  private static int crc32c(byte[] bytes, int from, int to) {
    CRC32C crc = new CRC32C();
    crc.update(bytes, from, to - from);
    return (int) crc.getValue();
  }

  /** Two polynomials, both in hardware: 64 bits are enough to tell a studio's saves apart. */
  private static long bodyChecksum(List<byte[]> parts, int skip) {
    CRC32C high = new CRC32C();
    CRC32 low = new CRC32();
    for (byte[] part : parts) {
      high.update(part, skip, part.length - skip);
      low.update(part, skip, part.length - skip);
    }
    return high.getValue() << 32 | low.getValue();
  }
}
