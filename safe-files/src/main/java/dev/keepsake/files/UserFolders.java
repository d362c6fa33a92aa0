package dev.keepsake.files;

import java.nio.file.Path;

/** The folders that a system gives each user. */
public final class UserFolders {
  private UserFolders() {}

  /** Keepsake's folder among the user's caches. */
  public static Path cache() {
    String system = System.getProperty("os.name");
    String given = System.getenv(system.startsWith("Windows") ? "LOCALAPPDATA" : "XDG_CACHE_HOME");
    String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
    return given == null || given.isEmpty()
        ? Path.of(home, system.startsWith("Mac") ? "Library/Caches" : ".cache", "keepsake")
        : Path.of(given, "keepsake");
  }
}
