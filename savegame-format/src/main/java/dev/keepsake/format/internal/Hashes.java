package dev.keepsake.format.internal;

import java.util.concurrent.ThreadLocalRandom;

/** Hashes that differ in each process, so that no file can hold values chosen to collide. */
public final class Hashes {
  private static final long SEED = ThreadLocalRandom.current().nextLong();
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private Hashes() {}

  public static long of(double number) {
    return mix(Double.doubleToLongBits(number));
  }

  public static long of(byte[] bytes, int offset, int length) {
    long hash = mix(length);
    int at = offset;
    for (; at <= offset + length - Long.BYTES; at += Long.BYTES) {
      hash = mix(hash ^ (long) Column.LONGS.get(bytes, at));
    }
    long rest = 0;
    for (; at < offset + length; at++) {
      rest = rest << Byte.SIZE | (bytes[at] & 0xFF);
    }
    return mix(mix(hash ^ rest));
  }

  private static long mix(long value) {
    return (value ^ SEED) * GOLDEN_RATIO ^ Math.multiplyHigh(value ^ SEED, GOLDEN_RATIO);
  }
}
