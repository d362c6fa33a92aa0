package dev.keepsake.gdx.internal;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.files.FileHandle;
import dev.keepsake.KeepsakeBuilder;
import java.nio.file.Files;
import java.nio.file.Path;

/** Finds scripts where libGDX would find the file: on disk, or on the class path. */
public final class GdxScripts {
  private static final String MAIN = "main.lua";

  private GdxScripts() {}

  public static KeepsakeBuilder use(KeepsakeBuilder builder, FileHandle scripts) {
    return switch (scripts.type()) {
      case Classpath -> builder.scriptsFromClasspath(scripts.path());
      case Internal -> useInternal(builder, scripts.path());
      case Absolute, External, Local -> builder.scripts(scripts.file().toPath());
    };
  }

  /**
   * The working folder comes first. But a player may start the jar beside an unrelated folder of
   * the same name, so one that lacks {@code main.lua} does not hide the class path's.
   */
  public static KeepsakeBuilder useInternal(KeepsakeBuilder builder, String name) {
    Path onDisk = Gdx.files == null ? Path.of(name) : Gdx.files.internal(name).file().toPath();
    boolean isTheGame =
        Files.isDirectory(onDisk)
            ? Files.exists(onDisk.resolve(MAIN)) || !isOnClasspath(name)
            : Files.exists(onDisk);
    return isTheGame ? builder.scripts(onDisk) : builder.scriptsFromClasspath(name);
  }

  private static boolean isOnClasspath(String folder) {
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    return loader != null && loader.getResource(folder.replaceAll("/*$", "") + "/" + MAIN) != null;
  }
}
