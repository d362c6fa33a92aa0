package org.luaj.vm2;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.jspecify.annotations.NullMarked;

/** Hashes every byte of a string, eight at a time, since saving and loading hash so many. */
@NullMarked
final class ByteHash {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private ByteHash() {}

  static int of(byte[] bytes, int offset, int length) {
    long hash = mix(length + 1L);
    long last = 0;
    if (length < Long.BYTES) {
      for (int i = 0; i < length; i++) {
        last = last << Byte.SIZE | (bytes[offset + i] & 0xFF);
      }
    } else {
      int lastWord = offset + length - Long.BYTES;
      for (int at = offset; at < lastWord; at += Long.BYTES) {
        hash = mix(hash ^ (long) WORDS.get(bytes, at));
      }
      last = (long) WORDS.get(bytes, lastWord);
    }
    return (int) mix(mix(hash ^ last));
  }

  private static long mix(long value) {
    long product = value * GOLDEN_RATIO;
    return product ^ (product >>> 32);
  }
}
