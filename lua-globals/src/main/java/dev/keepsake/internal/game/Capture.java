package dev.keepsake.internal.game;

import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.format.spi.proto.Manifest;
import dev.keepsake.internal.codec.Snapshot;

/** All that a save holds, as it stood at the call. It is encoded once, on any thread. */
record Capture(
    SaveHeader header,
    byte[] thumbnail,
    Manifest.Builder manifest,
    Snapshot snapshot,
    Runnable writeProfile) {
  /** Whether, once encoded, it is known to hold nothing that a reload left with its old code. */
  boolean isSureToLoad() {
    return snapshot.findings().unfit().isEmpty();
  }

  SaveFile encode() {
    try (snapshot) {
      snapshot.walk();
      writeProfile.run();
      return snapshot.encode(header, thumbnail, manifest);
    }
  }
}
