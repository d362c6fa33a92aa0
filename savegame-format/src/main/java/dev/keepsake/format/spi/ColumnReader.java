package dev.keepsake.format.spi;

/**
 * Reads one packed field of a block. It does what a {@code CodedInputStream} would, in few enough
 * instructions to be compiled into the reader's loop.
 */
final class ColumnReader {
  private final byte[] bytes;
  private final int end;
  private int at;

  ColumnReader(byte[] bytes, int start, int size) {
    this.bytes = bytes;
    this.at = start;
    this.end = start + size;
  }

  int varint() {
    int first = bytes[take(1)];
    return first >= 0 ? first : restOfVarint(first & 0x7F);
  }

  private int restOfVarint(int low) {
    int value = low;
    for (int shift = 7; shift < Integer.SIZE; shift += 7) {
      int next = bytes[take(1)];
      value |= (next & 0x7F) << shift;
      if (next >= 0) {
        return value;
      }
    }
    throw BodyReader.malformed();
  }

  int signedVarint() {
    int zigzag = varint();
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  float float32() {
    return Float.intBitsToFloat((int) Column.INTS.get(bytes, take(4)));
  }

  double float64() {
    return Double.longBitsToDouble((long) Column.LONGS.get(bytes, take(8)));
  }

  /** Passes over so many bytes, and returns where in the block they start. */
  int take(int count) {
    int start = at;
    if (count < 0 || count > remaining()) {
      throw BodyReader.malformed();
    }
    at = start + count;
    return start;
  }

  /** How many bytes come before the next zero, or the end. */
  int untilZero() {
    return Zeros.first(bytes, at, end) - at;
  }

  int remaining() {
    return end - at;
  }

  boolean isAtEnd() {
    return at == end;
  }
}
