package dev.keepsake.values.internal;

import java.util.concurrent.ThreadLocalRandom;

/**
 * The version of a value or of a built-in entity, by which peers that write it at the same time
 * agree on one result. Counts wrap around, so no peer can send one that cannot be beaten.
 */
record Stamp(long count, long tieBreak) {
  static final Stamp NONE = new Stamp(0, Long.MIN_VALUE);

  static Stamp of(Wire.Version version) {
    return new Stamp(version.getCount(), version.getTieBreak());
  }

  Wire.Version toWire() {
    return Wire.Version.newBuilder().setCount(count).setTieBreak(tieBreak).build();
  }

  /** A later version. Of two that are made at once, the one with the larger step wins. */
  Stamp after(long step) {
    return new Stamp(count + step, ThreadLocalRandom.current().nextLong() >> 1);
  }

  /** A version that beats this one, and loses to any later write. */
  Stamp overruled() {
    return new Stamp(count, tieBreak + ThreadLocalRandom.current().nextInt(1, Integer.MAX_VALUE));
  }

  boolean beats(Stamp other) {
    return count == other.count ? tieBreak > other.tieBreak : count - other.count > 0;
  }
}
