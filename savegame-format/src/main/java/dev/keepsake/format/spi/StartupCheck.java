package dev.keepsake.format.spi;

import com.github.luben.zstd.Zstd;
import com.google.protobuf.RuntimeVersion;
import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.format.spi.proto.Manifest;
import java.util.Objects;

/** Tries out the libraries that saves need, so that a wrong set-up shows before anyone plays. */
public final class StartupCheck {
  /** The first version that streams between buffers on the heap. */
  private static final String LOWEST_ZSTD = "1.5.7-13";

  /**
   * Generated classes refuse a library that is older than their generator. The compiler copies
   * these constants in, so they give the version that Keepsake was built with.
   */
  private static final String LOWEST_PROTOBUF =
      RuntimeVersion.MAJOR + "." + RuntimeVersion.MINOR + "." + RuntimeVersion.PATCH;

  private static volatile boolean passed;

  private StartupCheck() {}

  /**
   * Returns if this JVM can write and read saves.
   *
   * @throws SaveException if a library is missing or too old, or its native code cannot be loaded
   */
  public static void run() {
    if (passed) {
      return;
    }
    if (ModuleLayer.boot().findModule("java.logging").isEmpty()) {
      throw new SaveException(
          SaveException.Reason.STORAGE,
          "this Java runtime lacks the module java.logging, which protobuf needs",
          "Add java.logging,jdk.unsupported,jdk.zipfs to the --add-modules of jlink or jpackage.");
    }
    try {
      // A generated class checks the library's version as it loads.
      Manifest unused = Manifest.getDefaultInstance();
    } catch (LinkageError e) {
      throw unfit("com.google.protobuf:protobuf-java", LOWEST_PROTOBUF, e);
    }
    try {
      ZstdLibrary.load();
      compressAndDecompress();
    } catch (LinkageError | IllegalArgumentException e) {
      throw unfit("com.github.luben:zstd-jni", LOWEST_ZSTD, e);
    }
    passed = true;
  }

  private static void compressAndDecompress() {
    BodyWriter writer = new BodyWriter(SaveLimits.DEFAULT);
    BlockWriter block = writer.newBlock();
    block.beginList(0);
    byte[] frame = writer.compress(block).frame();
    int size = (int) Zstd.findFrameCompressedSize(frame, 0, frame.length);
    byte[] content = new byte[(int) Zstd.getFrameContentSize(frame, 0, size)];
    Zstd.decompressByteArray(content, 0, content.length, frame, 0, size);
  }

  private static SaveException unfit(String artifact, String version, Throwable failure) {
    return new SaveException(
        SaveException.Reason.STORAGE,
        "the class path has no %s that Keepsake can use (%s)"
            .formatted(artifact, Objects.requireNonNullElse(failure.getCause(), failure)),
        "Depend on %s:%s or later in your own build, so that no older one is chosen. A shrinker must keep all of it."
            .formatted(artifact, version),
        failure);
  }
}
