package dev.keepsake.format.spi;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdException;
import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveLimits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One Zstandard frame of a save's body. */
record BodyFrame(byte[] file, int offset, int size, int contentSize) {
  /** Bytes of heap that keep track of a frame. */
  private static final int HEAP = 256;

  private static final byte[] MAGIC = {0x28, (byte) 0xB5, 0x2F, (byte) 0xFD};

  /** Finds the frames, and checks their sizes against the limits. */
  static List<BodyFrame> allOf(byte[] file, SaveLimits limits) {
    List<BodyFrame> frames = new ArrayList<>();
    long total = 0;
    for (int at = Envelope.parse(file, file.length).bodyStart(); at < file.length; ) {
      // The library would also take skippable frames, and those of its old, unhardened formats.
      if (!Arrays.equals(
          file, at, Math.min(at + MAGIC.length, file.length), MAGIC, 0, MAGIC.length)) {
        throw BodyReader.malformed();
      }
      int size = (int) Zstd.findFrameCompressedSize(file, at, file.length - at);
      long content = size <= 0 ? -1 : Zstd.getFrameContentSize(file, at, size);
      // A Zstandard block takes at least four bytes, and gives at most 128 KiB.
      if (content <= 0 || content > (long) size << 15) {
        throw SaveException.damaged("its body claims more than its bytes can hold");
      }
      total += content;
      limits.check(total, frames.size());
      frames.add(new BodyFrame(file, at, size, (int) content));
      at += size;
      if (frames.size() % 4096 == 0) {
        Heap.require((long) HEAP * frames.size());
      }
    }
    if (frames.size() < 2) {
      throw SaveException.damaged("its body has no tables");
    }
    return frames;
  }

  byte[] decompress() {
    byte[] content = new byte[contentSize];
    try {
      if (Zstd.decompressByteArray(content, 0, contentSize, file, offset, size) == contentSize) {
        return content;
      }
    } catch (ZstdException e) {
      throw BodyReader.malformed();
    }
    throw BodyReader.malformed();
  }
}
