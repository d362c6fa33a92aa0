package dev.keepsake.format.spi;

import com.github.luben.zstd.ZstdException;
import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.format.spi.proto.Manifest;
import dev.keepsake.format.spi.proto.Variable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a save's body in two steps. Opening decompresses and measures it, and refuses what the
 * limits or the heap do not allow. {@link #read} then makes the tables.
 */
public final class BodyReader {
  static final String UNMATCHED = "its variables do not match their values";

  /**
   * A body of more than 1/16 of the free heap is not kept between the two steps, but decompressed
   * twice.
   */
  private static final int KEPT_SHARE = 16;

  private final Manifest manifest;
  private final List<BodyFrame> blockFrames;
  private final List<BodyFrame> stringFrames;
  private final @Nullable BlockColumns[] kept;

  /** For each block, and for the end, how many tables come before it. */
  private final int[] firstTables;

  /** Likewise, how many uses of long strings. */
  private final int[] firstUses;

  private final int[] stringCounts;
  private final Recurrence numbers = new Recurrence();
  private final Recurrence strings = new Recurrence();
  private final LongAdder tableHeap = new LongAdder();

  /**
   * Opens a save.
   *
   * @throws SaveException if its body is malformed or too large
   */
  public BodyReader(SaveFile file, SaveLimits limits) {
    ZstdLibrary.load();
    List<BodyFrame> frames;
    long working;
    try {
      frames = BodyFrame.allOf(file.bytes(), limits);
      working = workingBytes(frames);
      Heap.require(working);
      manifest = Manifests.parse(frames.get(0).decompress());
    } catch (IOException | ZstdException e) {
      throw malformed();
    }
    int blocks =
        frames.size()
            - 1
            - BlockReader.below(
                frames.size() - 1, manifest.getLongStringFrames(), "number of frames");
    blockFrames = frames.subList(1, 1 + blocks);
    stringFrames = frames.subList(1 + blocks, frames.size());
    kept = new BlockColumns[blocks];
    firstTables = new int[blocks + 1];
    firstUses = new int[blocks + 1];
    stringCounts = new int[blocks];
    boolean keep = contentSize(blockFrames) < Heap.free() / KEPT_SHARE;
    Parallel.forEach(blocks, Parallel.cores(), block -> measure(block, keep));
    for (int i = 0; i < blocks; i++) {
      limits.check(0, (long) firstTables[i] + firstTables[i + 1]);
      firstTables[i + 1] += firstTables[i];
      firstUses[i + 1] += firstUses[i];
    }
    if (firstUses[blocks] != manifest.getLongStringUsesCount()) {
      throw SaveException.damaged("its long strings do not match their uses");
    }
    Manifests.check(manifest, tableCount());
    long shared =
        (sharesNumbers() ? numbers.distinct() : 0) + (sharesStrings() ? strings.distinct() : 0);
    Heap.require(worldHeap() + shared * SharedValues.BYTES_PER_VALUE + (keep ? 0 : working));
  }

  /** The most that the frames which are open at one time can take. */
  private static long workingBytes(List<BodyFrame> frames) {
    return contentSize(
        frames.stream()
            .sorted(Comparator.comparingInt(BodyFrame::contentSize).reversed())
            .limit(Math.max(2, Parallel.cores()))
            .toList());
  }

  private static long contentSize(List<BodyFrame> frames) {
    return frames.stream().mapToLong(BodyFrame::contentSize).sum();
  }

  private void measure(int number, boolean keep) {
    BlockColumns block = new BlockColumns(blockFrames.get(number).decompress());
    if (number == 0) {
      checkRoot(block);
    }
    stringCounts[number] = block.sample(numbers, strings);
    tableHeap.add(block.heap());
    firstTables[number + 1] = block.tables();
    firstUses[number + 1] = stringFrames.isEmpty() ? 0 : block.longStrings();
    kept[number] = keep ? block : null;
  }

  /** Table 0 is a list with a value for each variable that is set, and no holes. */
  private void checkRoot(BlockColumns first) {
    int set = 0;
    for (Variable variable : manifest.getVariablesList()) {
      set += variable.getUnset() ? 0 : 1;
    }
    if (!first.startsWithList(set)) {
      throw SaveException.damaged(UNMATCHED);
    }
  }

  private long worldHeap() {
    return tableHeap.sum() + numbers.heap() + strings.heap() + contentSize(stringFrames);
  }

  /** A few numbers that recur are shared well enough within each block. */
  private boolean sharesNumbers() {
    return numbers.recurring() >= Scalars.BLOCK_NUMBERS && numbers.isWorthSharing(worldHeap());
  }

  private boolean sharesStrings() {
    return strings.isWorthSharing(worldHeap());
  }

  public Manifest manifest() {
    return manifest;
  }

  /** How many tables there are. Table 0 lists the variables' values. */
  public int tableCount() {
    return firstTables[kept.length];
  }

  /**
   * Fills every table, on several threads if the save is large.
   *
   * @throws SaveException if a table is malformed
   */
  public <V, S> void read(GraphBuilder<V, S> builder) {
    List<V> longStrings = readLongStrings(builder);

    SharedValues<V> allNumbers = sharesNumbers() ? shared(builder, numbers) : null;
    SharedValues<V> allStrings = sharesStrings() ? shared(builder, strings) : null;
    boolean[] metatables = new boolean[manifest.getObjectsCount()];
    for (int i = 0; i < metatables.length; i++) {
      metatables[i] = BlockWriter.mayBeMetatable(manifest.getObjects(i));
    }
    Parallel.forEach(
        kept.length,
        Parallel.cores(),
        i -> {
          BlockColumns block =
              Objects.requireNonNullElseGet(
                  kept[i], () -> new BlockColumns(blockFrames.get(i).decompress()));
          kept[i] = null;
          Iterator<V> uses =
              IntStream.range(firstUses[i], firstUses[i + 1])
                  .map(
                      use ->
                          BlockReader.below(
                              longStrings.size(), manifest.getLongStringUses(use), "long string"))
                  .mapToObj(longStrings::get)
                  .iterator();
          Scalars<V> scalars =
              new Scalars<>(block, stringCounts[i], builder, allNumbers, allStrings, uses);
          new BlockReader<>(block, builder, scalars, tableCount(), metatables).read(firstTables[i]);
        });
  }

  /** Makes room for the distinct values and some more, since a small estimate is rough. */
  private static <V> SharedValues<V> shared(GraphBuilder<V, ?> builder, Recurrence values) {
    return new SharedValues<>(builder, values.distinct() + 16 * Scalars.BLOCK_NUMBERS);
  }

  private <V> List<V> readLongStrings(GraphBuilder<V, ?> builder) {
    List<List<V>> byFrame = new ArrayList<>(Collections.nCopies(stringFrames.size(), List.of()));
    Parallel.forEach(
        byFrame.size(),
        Parallel.cores(),
        i -> byFrame.set(i, LongStrings.read(stringFrames.get(i).decompress(), builder)));
    return byFrame.stream().flatMap(List::stream).toList();
  }

  static SaveException malformed() {
    return SaveException.damaged("its body is malformed");
  }
}
