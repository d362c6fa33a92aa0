package dev.keepsake.format.spi;

import com.github.luben.zstd.util.Native;
import dev.keepsake.format.SaveException;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/**
 * Loads zstd's native code, which zstd-jni unpacks into a temporary file. Windows cannot delete
 * that file while the process lives. So each launch unpacks into a folder of its own, and deletes
 * the folders of the launches that have ended.
 */
public final class ZstdLibrary {
  private static final String PREFIX = "keepsake-zstd-";

  /** Marks a folder whose library is loaded. Until then, another launch must not delete it. */
  private static final String LOADED = "loaded";

  private ZstdLibrary() {}

  /**
   * Loads the code, if it is not loaded. Call this before using any other class of zstd-jni: one
   * that fails to load it stays unusable.
   *
   * @throws SaveException if it cannot be unpacked or run
   */
  public static synchronized void load() {
    if (Native.isLoaded()) {
      return;
    }
    String temp = System.getProperty("ZstdTempFolder", System.getProperty("java.io.tmpdir"));
    try {
      unpackAndLoad(Path.of(temp));
    } catch (UnsatisfiedLinkError | ExceptionInInitializerError e) {
      throw new SaveException(
          SaveException.Reason.STORAGE,
          "zstd's native library cannot be unpacked into the temporary folder %s and run there (%s)"
              .formatted(temp, String.valueOf(e.getMessage()).lines().findFirst().orElse("")),
          "Free some space there, or start Java with -DZstdTempFolder=FOLDER, naming a folder that"
              + " exists, can be written and allows programs to run.",
          e);
    }
  }

  private static void unpackAndLoad(Path temp) {
    Path folder;
    try {
      folder = Files.createTempDirectory(temp, PREFIX);
    } catch (IOException unusable) {
      // A library that the game has installed needs no folder. Without one, this throws.
      Native.load(temp.toFile());
      return;
    }
    try {
      Native.load(folder.toFile());
    } finally {
      if (!folder.toFile().delete()) {
        leaveToNextLaunch(folder);
      }
    }
  }

  /** Deletes the folders that earlier launches marked, and marks this one. */
  static void leaveToNextLaunch(Path folder) {
    try (DirectoryStream<Path> all = Files.newDirectoryStream(folder.getParent(), PREFIX + "*")) {
      for (Path other : all) {
        if (Files.isDirectory(other, LinkOption.NOFOLLOW_LINKS)
            && Files.exists(other.resolve(LOADED))) {
          deleteUnlessInUse(other);
        }
      }
      Files.createFile(folder.resolve(LOADED));
    } catch (IOException | DirectoryIteratorException e) {
      // A file left in the temporary folder is no reason to stop the game.
    }
  }

  private static void deleteUnlessInUse(Path folder) {
    try {
      try (DirectoryStream<Path> libraries = Files.newDirectoryStream(folder, "libzstd-jni*")) {
        for (Path library : libraries) {
          Files.delete(library);
        }
      }
      Files.delete(folder.resolve(LOADED));
      Files.delete(folder);
    } catch (IOException | DirectoryIteratorException e) {
      // Its game is still running. The mark stays, so a later launch tries again.
    }
  }
}
