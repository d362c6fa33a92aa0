package dev.keepsake.format.internal;

import com.github.luben.zstd.EndDirective;
import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.format.internal.proto.Body;
import dev.keepsake.format.internal.proto.Manifest;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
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

  private final SaveLimits limits;
  private final AtomicLong bytes = new AtomicLong();
  private final AtomicLong tables = new AtomicLong();

  public BodyWriter(SaveLimits limits) {
    ZstdLibrary.load();
    this.limits = limits;
  }

  public BlockWriter newBlock() {
    return new BlockWriter(limits);
  }

  /** Returns a finished block's frame, for {@link #finish}. */
  public byte[] compress(BlockWriter block) {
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
    return frame(parts);
  }

  /** Returns the save. {@code blocks} are in the order of their tables' numbers. */
  public SaveFile finish(
      SaveHeader header, byte[] thumbnail, Manifest manifest, List<byte[]> blocks) {
    limits.check(Integer.toUnsignedLong(manifest.getSerializedSize()), 0);
    byte[] field = Body.newBuilder().setManifest(manifest).build().toByteArray();
    List<byte[]> frames = new ArrayList<>();
    frames.add(frame(List.of(ByteBuffer.wrap(field))));
    frames.addAll(blocks);
    return SaveFile.of(Envelope.wrap(header, thumbnail, frames));
  }

  private byte[] frame(List<ByteBuffer> parts) {
    long size = parts.stream().mapToLong(ByteBuffer::remaining).sum();
    limits.check(bytes.addAndGet(size), tables.get());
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
