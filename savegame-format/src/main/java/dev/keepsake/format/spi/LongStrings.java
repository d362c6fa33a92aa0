package dev.keepsake.format.spi;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.spi.proto.Body;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The long strings of a save, which it holds once for all of its blocks. */
public final class LongStrings {
  /** The fewest bytes in a long string. */
  public static final int SHORTEST = 1024;

  private static final int FRAME_BYTES = 1 << 20;

  /** A run of an array. Two are equal if they are the same run, so comparing them is quick. */
  record Run(byte[] bytes, int offset, int length) {}

  private final Map<Run, Integer> byRun = new HashMap<>();
  private final Map<ByteBuffer, Integer> byContents = new HashMap<>();
  private final List<List<ByteBuffer>> frames = new ArrayList<>();
  private long bytesInFrame = FRAME_BYTES;

  /** Returns the string's position, and adds it if it is new. */
  int positionOf(Run string) {
    return byRun.computeIfAbsent(
        string,
        run ->
            byContents.computeIfAbsent(
                ByteBuffer.wrap(run.bytes, run.offset, run.length), this::add));
  }

  private int add(ByteBuffer string) {
    if (bytesInFrame + string.remaining() > FRAME_BYTES) {
      frames.add(new ArrayList<>());
      bytesInFrame = 0;
    }
    List<ByteBuffer> frame = frames.get(frames.size() - 1);
    frame.add(ByteBuffer.wrap(Column.framing(Body.LONG_STRINGS_FIELD_NUMBER, string.remaining())));
    frame.add(string.duplicate());
    bytesInFrame += string.remaining();
    return byContents.size();
  }

  /** For each frame, the bytes to compress into it. */
  List<List<ByteBuffer>> frames() {
    return frames;
  }

  /** Makes the strings of a decompressed frame. */
  static <V> List<V> read(byte[] frame, GraphBuilder<V, ?> builder) {
    List<V> strings = new ArrayList<>();
    for (ColumnReader in = new ColumnReader(frame, 0, frame.length); !in.isAtEnd(); ) {
      int tag = in.varint();
      int length = in.varint();
      if (tag != (Body.LONG_STRINGS_FIELD_NUMBER << 3 | 2) || length < SHORTEST) {
        throw SaveException.damaged("a frame of its long strings holds something else");
      }
      strings.add(builder.string(frame, in.take(length), length));
    }
    return strings;
  }
}
