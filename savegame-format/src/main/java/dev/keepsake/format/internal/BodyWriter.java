package dev.keepsake.format.internal;

import com.github.luben.zstd.Zstd;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.format.internal.proto.Body;
import dev.keepsake.format.internal.proto.Manifest;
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

  private final SaveLimits limits;
  private final AtomicLong bytes = new AtomicLong();
  private final AtomicLong tables = new AtomicLong();

  public BodyWriter(SaveLimits limits) {
    this.limits = limits;
  }

  public BlockWriter newBlock() {
    return new BlockWriter(limits);
  }

  /** Returns a finished block's frame, for {@link #finish}. */
  public byte[] compress(BlockWriter block) {
    tables.addAndGet(block.tableCount());
    Column field = block.toField();
    return frame(field.array(), field.size());
  }

  /** Returns the save. {@code blocks} are in the order of their tables' numbers. */
  public SaveFile finish(
      SaveHeader header, byte[] thumbnail, Manifest manifest, List<byte[]> blocks) {
    limits.check(Integer.toUnsignedLong(manifest.getSerializedSize()), 0);
    byte[] field = Body.newBuilder().setManifest(manifest).build().toByteArray();
    List<byte[]> frames = new ArrayList<>();
    frames.add(frame(field, field.length));
    frames.addAll(blocks);
    return SaveFile.of(Envelope.wrap(header, thumbnail, frames));
  }

  private byte[] frame(byte[] field, int size) {
    limits.check(bytes.addAndGet(size), tables.get());
    byte[] frame = new byte[(int) Zstd.compressBound(size)];
    long used = Zstd.compressByteArray(frame, 0, frame.length, field, 0, size, COMPRESSION_LEVEL);
    return Arrays.copyOf(frame, (int) used);
  }
}
