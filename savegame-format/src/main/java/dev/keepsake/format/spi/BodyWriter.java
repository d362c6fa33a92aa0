package dev.keepsake.format.spi;

import com.github.luben.zstd.EndDirective;
import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.format.spi.proto.Body;
import dev.keepsake.format.spi.proto.Manifest;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Writes one save within its limits. Several threads can fill and compress blocks at once, and only
 * the compressed blocks are kept.
 */
public final class BodyWriter {
  public static final int COMPRESSION_LEVEL = 3;

  /** From this size on, a column gains from being compressed by its own statistics. */
  private static final int LARGE_COLUMN = 512;

  private static final int PIECE = 1 << 16;

  /** A block's frame, and the long strings that it uses. */
  public record Compressed(byte[] frame, List<LongStrings.Run> longStrings) {}

  private final SaveLimits limits;
  private final AtomicLong bytes = new AtomicLong();
  private final AtomicLong tables = new AtomicLong();

  public BodyWriter(SaveLimits limits) {
    this.limits = limits;
  }

  public BlockWriter newBlock() {
    return new BlockWriter(limits);
  }

  /** Compresses a finished block, for {@link #finish}. */
  public Compressed compress(BlockWriter block) {
    tables.addAndGet(block.tableCount());
    List<Column> columns = block.columns();
    List<ByteBuffer> parts = new ArrayList<>();
    long size = 0;
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      if (column.size() > 0) {
        byte[] framing = Column.framing(i + 1, column.size());
        parts.add(ByteBuffer.wrap(framing));
        parts.add(ByteBuffer.wrap(column.array(), 0, column.size()));
        size += framing.length + (long) column.size();
      }
    }
    limits.check(size, 0);
    parts.add(0, ByteBuffer.wrap(Column.framing(Body.BLOCKS_FIELD_NUMBER, (int) size)));
    return new Compressed(frame(parts), block.longStrings);
  }

  /**
   * Returns the save.
   *
   * @param blocks in the order of their tables' numbers
   * @param threads how many may compress the long strings
   */
  public SaveFile finish(
      SaveHeader header,
      byte[] thumbnail,
      Manifest.Builder manifest,
      List<Compressed> blocks,
      int threads) {
    LongStrings strings = new LongStrings();
    for (Compressed block : blocks) {
      block.longStrings.forEach(use -> manifest.addLongStringUses(strings.positionOf(use)));
    }
    byte[][] stringFrames = new byte[strings.frames().size()][];
    Parallel.forEach(
        stringFrames.length, threads, i -> stringFrames[i] = frame(strings.frames().get(i)));
    Body body =
        Body.newBuilder().setManifest(manifest.setLongStringFrames(stringFrames.length)).build();
    limits.check(Integer.toUnsignedLong(body.getSerializedSize()), 0);
    List<byte[]> frames = new ArrayList<>();
    frames.add(frame(List.of(ByteBuffer.wrap(body.toByteArray()))));
    blocks.forEach(block -> frames.add(block.frame));
    frames.addAll(Arrays.asList(stringFrames));
    return SaveFile.of(Envelope.wrap(header, thumbnail, frames));
  }

  private byte[] frame(List<ByteBuffer> parts) {
    long size = parts.stream().mapToLong(ByteBuffer::remaining).sum();
    limits.check(bytes.addAndGet(size), tables.get());
    ZstdLibrary.load();
    ByteArrayOutputStream frame = new ByteArrayOutputStream();
    ByteBuffer piece = ByteBuffer.allocate((int) Math.min(Zstd.compressBound(size), PIECE));
    try (ZstdCompressCtx zstd = new ZstdCompressCtx()) {
      zstd.setLevel(COMPRESSION_LEVEL).setPledgedSrcSize(size);
      for (int i = 0; i < parts.size(); i++) {
        ByteBuffer part = parts.get(i);
        EndDirective then =
            i == parts.size() - 1
                ? EndDirective.END
                : part.remaining() >= LARGE_COLUMN ? EndDirective.FLUSH : EndDirective.CONTINUE;
        boolean flushed;
        do {
          flushed = zstd.compressByteBufferStream(piece.clear(), part, then);
          frame.write(piece.array(), 0, piece.position());
        } while (part.hasRemaining() || !(flushed || then == EndDirective.CONTINUE));
      }
    }
    return frame.toByteArray();
  }
}
