package dev.keepsake.format.internal;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdException;
import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.format.internal.proto.Manifest;
import dev.keepsake.format.internal.proto.SavedObject;
import dev.keepsake.format.internal.proto.Variable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Reads a save's body in two steps. Opening decompresses and measures it, and refuses what the
 * limits or the heap do not allow. {@link #read} then makes the tables.
 */
public final class BodyReader {
  static final String UNMATCHED = "its variables do not match their values";

  /** Bytes of heap that keep track of a frame. */
  private static final int FRAME = 256;

  private static final byte[] MAGIC = {0x28, (byte) 0xB5, 0x2F, (byte) 0xFD};

  private record Frame(int offset, int size, int contentSize) {}

  private final Manifest manifest;
  private final BlockColumns[] blocks;
  private final int[] firstTables;

  /**
   * Opens a save.
   *
   * @throws SaveException if its body is malformed or too large
   */
  public BodyReader(SaveFile file, SaveLimits limits) {
    ZstdLibrary.load();
    byte[] bytes = file.bytes();
    try {
      List<Frame> frames = frames(bytes, limits);
      manifest = Manifests.parse(decompress(bytes, frames.get(0)));
      BlockColumns[] measured = new BlockColumns[frames.size() - 1];
      Parallel.forEach(
          measured.length,
          i -> measured[i] = new BlockColumns(decompress(bytes, frames.get(i + 1))));
      blocks = measured;
      checkRoot();
    } catch (IOException | ZstdException e) {
      throw malformed();
    }
    firstTables = new int[blocks.length + 1];
    long heap = 0;
    for (int i = 0; i < blocks.length; i++) {
      limits.check(0, (long) firstTables[i] + blocks[i].tables());
      firstTables[i + 1] = firstTables[i] + blocks[i].tables();
      heap += blocks[i].heap();
    }
    Manifests.check(manifest, tableCount());
    Heap.require(heap);
  }

  private static List<Frame> frames(byte[] file, SaveLimits limits) {
    List<Frame> frames = new ArrayList<>();
    long total = 0;
    for (int at = Envelope.parse(file, file.length).bodyStart(); at < file.length; ) {
      // The library would also take skippable frames, and those of its old, unhardened formats.
      if (!Arrays.equals(
          file, at, Math.min(at + MAGIC.length, file.length), MAGIC, 0, MAGIC.length)) {
        throw malformed();
      }
      int size = (int) Zstd.findFrameCompressedSize(file, at, file.length - at);
      long content = size <= 0 ? -1 : Zstd.getFrameContentSize(file, at, size);
      // A Zstandard block takes at least four bytes, and gives at most 128 KiB.
      if (content <= 0 || content > (long) size << 15) {
        throw SaveException.damaged("its body claims more than its bytes can hold");
      }
      total += content;
      limits.check(total, frames.size());
      frames.add(new Frame(at, size, (int) content));
      at += size;
      if (frames.size() % 4096 == 0) {
        Heap.require((long) FRAME * frames.size());
      }
    }
    if (frames.size() < 2) {
      throw SaveException.damaged("its body has no tables");
    }
    Heap.require(total + (long) FRAME * frames.size());
    return frames;
  }

  private static byte[] decompress(byte[] file, Frame frame) {
    byte[] content = new byte[frame.contentSize];
    long size =
        Zstd.decompressByteArray(content, 0, content.length, file, frame.offset, frame.size);
    if (size != content.length) {
      throw malformed();
    }
    return content;
  }

  /** Table 0 is a list with a value for each variable that is set, and no holes. */
  private void checkRoot() {
    int set = 0;
    for (Variable variable : manifest.getVariablesList()) {
      set += variable.getUnset() ? 0 : 1;
    }
    if (!blocks[0].startsWithList(set)) {
      throw SaveException.damaged(UNMATCHED);
    }
  }

  public Manifest manifest() {
    return manifest;
  }

  /** How many tables there are. Table 0 lists the variables' values. */
  public int tableCount() {
    return firstTables[blocks.length];
  }

  /**
   * Fills every table, on several threads if the save is large.
   *
   * @throws SaveException if a table is malformed
   */
  public <V, S> void read(GraphBuilder<V, S> builder) {
    List<SavedObject> objects = manifest.getObjectsList();
    Parallel.forEach(
        blocks.length,
        i -> new BlockReader<>(blocks[i], builder, tableCount(), objects).read(firstTables[i]));
  }

  static SaveException malformed() {
    return SaveException.damaged("its body is malformed");
  }
}
