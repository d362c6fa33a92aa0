package dev.keepsake.format.spi;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * The growing payload of a packed field. A {@code CodedOutputStream} cannot grow, and a block fills
 * a dozen of these at once.
 */
final class Column {
  static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private byte[] bytes = new byte[64];
  private int size;

  /** The tag and length that go before {@code size} bytes of a field. */
  static byte[] framing(int field, int size) {
    Column framing = new Column();
    framing.varint(field << 3 | 2);
    framing.varint(size);
    return Arrays.copyOf(framing.bytes, framing.size);
  }

  void tag(int tag) {
    reserve(1);
    bytes[size++] = (byte) tag;
  }

  void varint(int value) {
    reserve(5);
    int rest = value;
    while ((rest & ~0x7F) != 0) {
      bytes[size++] = (byte) (rest | 0x80);
      rest >>>= 7;
    }
    bytes[size++] = (byte) rest;
  }

  void fixed32(int value) {
    reserve(4);
    INTS.set(bytes, size, value);
    size += 4;
  }

  void fixed64(long value) {
    reserve(8);
    LONGS.set(bytes, size, value);
    size += 8;
  }

  void bytes(byte[] source) {
    bytes(source, 0, source.length);
  }

  void bytes(byte[] source, int offset, int length) {
    reserve(length);
    System.arraycopy(source, offset, bytes, size, length);
    size += length;
  }

  /** Adds so many bytes for the caller to fill, and returns where they start. */
  int extend(int count) {
    reserve(count);
    size += count;
    return size - count;
  }

  void reserve(int more) {
    if (more > bytes.length - size) {
      long wanted = Math.max((long) size + more, 2L * size);
      bytes = Arrays.copyOf(bytes, (int) Math.min(wanted, Integer.MAX_VALUE - 8));
    }
  }

  /** The buffer itself, of which {@link #size} bytes count. */
  byte[] array() {
    return bytes;
  }

  int size() {
    return size;
  }
}
