package dev.keepsake.format.spi;

import java.util.concurrent.ThreadLocalRandom;

/**
 * Hashes that differ in each process, so that no file can hold values chosen to collide. {@code
 * lua-runtime} has a similar class, since neither module may depend on the other.
 */
public final class Hashes {
  private static final long SEED = ThreadLocalRandom.current().nextLong();
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private Hashes() {}

  public static long of(double number) {
    return mix(Double.doubleToRawLongBits(number));
  }

  public static long of(byte[] bytes, int offset, int length) {
    long hash = mix(length);
    long last = 0;
    if (length < Long.BYTES) {
      for (int i = 0; i < length; i++) {
        last = last << Byte.SIZE | (bytes[offset + i] & 0xFF);
      }
    } else {
      int lastWord = offset + length - Long.BYTES;
      for (int at = offset; at < lastWord; at += Long.BYTES) {
        hash = mix(hash ^ (long) Column.LONGS.get(bytes, at));
      }
      last = (long) Column.LONGS.get(bytes, lastWord);
    }
    return mix(hash ^ last);
  }

  private static long mix(long value) {
    return ((value ^ SEED) * GOLDEN_RATIO) ^ Math.multiplyHigh(value ^ SEED, GOLDEN_RATIO);
  }
}
