package org.luaj.vm2;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.NullMarked;

/**
 * Hashes the keys of tables. Hashes differ in each process, so a save cannot hold keys that were
 * chosen to collide. Nothing that a script sees, such as the order of {@code pairs}, depends on
 * them.
 *
 * <p>{@code savegame-format} has a similar class, since neither module may depend on the other.
 */
@NullMarked
final class KeyHash {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long SEED = ThreadLocalRandom.current().nextLong();
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private KeyHash() {}

  static int of(long number) {
    return (int) mix(number);
  }

  /** Takes every byte, eight at a time, since saving and loading hash so many. */
  static int of(byte[] bytes, int offset, int length) {
    long hash = mix(length);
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
    return ((value ^ SEED) * GOLDEN_RATIO) ^ Math.multiplyHigh(value ^ SEED, GOLDEN_RATIO);
  }
}
