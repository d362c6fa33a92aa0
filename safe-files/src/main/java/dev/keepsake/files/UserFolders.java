package dev.keepsake.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import java.util.regex.Pattern;

/** The folders that a system gives each user. */
public final class UserFolders {
  private static final int LONGEST_NAME = 255;

  /**
   * What some system refuses, drops or reads as more than a name. Letters outside ASCII are among
   * it, since Java can open them in one locale and not in the next.
   */
  private static final Pattern UNSAFE =
      Pattern.compile(
          "(?i)[^\\w .,()'!&+-]|\\A[. ]|[. ]\\z|\\A(?=(con|prn|aux|nul|com\\d|lpt\\d) *(\\.|\\z)).");

  private UserFolders() {}

  /** Keepsake's folder among the user's caches. */
  public static Path cache() {
    String system = System.getProperty("os.name");
    Map<String, String> variables = System.getenv();
    String given = variables.get(system.startsWith("Windows") ? "LOCALAPPDATA" : "XDG_CACHE_HOME");
    return given == null || given.isEmpty()
        ? home(variables, system.startsWith("Mac") ? "Library/Caches" : ".cache")
            .resolve("keepsake")
        : Path.of(given, "keepsake");
  }

  /**
   * A game's folder among the user's data, which this does not create. Any name gives one folder:
   * what a file's name cannot hold is spelt with {@code %}, as in a URL.
   *
   * @throws IllegalArgumentException if the name is blank, or too long for a folder
   */
  public static Path data(String game) {
    return data(game, System.getProperty("os.name"), System.getenv());
  }

  static Path data(String game, String system, Map<String, String> variables) {
    String name = folderName(game);
    if (system.startsWith("Mac")) {
      return home(variables, "Library/Application Support").resolve(name);
    }
    boolean windows = system.startsWith("Windows");
    Path given = Path.of(variables.getOrDefault(windows ? "APPDATA" : "XDG_DATA_HOME", ""));
    // A relative one would put the saves wherever the game was started.
    return given.isAbsolute()
        ? given.resolve(name)
        : home(variables, windows ? "AppData/Roaming" : ".local/share").resolve(name);
  }

  private static Path home(Map<String, String> variables, String below) {
    String home = variables.getOrDefault("HOME", "");
    return Path.of(home.isEmpty() ? System.getProperty("user.home") : home, below);
  }

  private static String folderName(String game) {
    HexFormat escapes = HexFormat.of().withPrefix("%");
    String name =
        UNSAFE.matcher(game).replaceAll(found -> escapes.formatHex(found.group().getBytes(UTF_8)));
    if (game.isBlank() || name.length() > LONGEST_NAME) {
      throw new IllegalArgumentException(
          "The game's name \"%s\" is %s, so it cannot name a folder.\nGive a short title, such as \"My Game\"."
              .formatted(game, game.isBlank() ? "blank" : "too long"));
    }
    return name;
  }
}
