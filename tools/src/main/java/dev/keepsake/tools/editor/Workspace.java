package dev.keepsake.tools.editor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.keepsake.KeepsakeException;
import dev.keepsake.files.SafeFiles;
import dev.keepsake.format.text.JsonOut;
import dev.keepsake.qa.spi.GameBoot;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The folder that an editor opens, which gets the stubs and the language server's settings.
 *
 * @param scripts the folder of the game's scripts, or of its jar
 */
record Workspace(Path folder, Path scripts, boolean isJar) {
  /** It is hidden, so no game runs its files or reloads for them. */
  private static final String STUBS = ".keepsake";

  private static final String SETTINGS = ".luarc.json";

  /** Tells our files from any that a user has put among them. */
  private static final String MARK = "-- Written by `keepsake stubs`, which will replace it.";

  private static final List<String> BUILD_FILES =
      List.of("pom.xml", "build.gradle", "build.gradle.kts");

  /** The folders of a project that its build packs, or writes. */
  private static final Set<String> BUILT = Set.of("src", "assets", "target", "build");

  static Workspace of(GameBoot game, @Nullable Path chosen) {
    Path path = game.path().toAbsolutePath().normalize();
    Path scripts = Files.isDirectory(path) ? path : Objects.requireNonNull(path.getParent());
    if (chosen == null) {
      return new Workspace(projectThatPacks(scripts).orElse(scripts), scripts, game.isJar());
    } else if (!Files.isDirectory(chosen)) {
      throw new KeepsakeException(
          "There is no folder at " + chosen + ".\nGive --to the one that you open in the editor.");
    }
    return new Workspace(chosen.toAbsolutePath().normalize(), scripts, game.isJar());
  }

  /** Stubs beside such scripts would be shipped in the game's jar. */
  private static Optional<Path> projectThatPacks(Path scripts) {
    return Stream.iterate(scripts, each -> each.getParent() != null, Path::getParent)
        .filter(each -> BUILT.contains(each.getFileName().toString()))
        .filter(each -> BUILD_FILES.stream().map(each::resolveSibling).anyMatch(Files::exists))
        .map(Path::getParent)
        .findFirst();
  }

  /** Replaces the earlier stubs with these, by file name, and returns their folder. */
  Path writeStubs(Map<String, String> files) throws IOException {
    Path stubs = folder.resolve(STUBS);
    if (Files.exists(stubs, NOFOLLOW_LINKS) && !Files.isDirectory(stubs)) {
      throw inTheWay(stubs);
    }
    Files.createDirectories(stubs);
    for (String name : files.keySet()) {
      if (Files.exists(stubs.resolve(name), NOFOLLOW_LINKS) && !isOurs(stubs.resolve(name))) {
        throw inTheWay(stubs.resolve(name));
      }
    }
    for (Map.Entry<String, String> file : files.entrySet()) {
      SafeFiles.replace(
          stubs.resolve(file.getKey()), (MARK + "\n" + file.getValue()).getBytes(UTF_8));
    }
    try (DirectoryStream<Path> all = Files.newDirectoryStream(stubs, "*.lua")) {
      for (Path file : all) {
        if (!files.containsKey(file.getFileName().toString()) && isOurs(file)) {
          SafeFiles.delete(file);
        }
      }
    }
    return stubs;
  }

  private static boolean isOurs(Path file) throws IOException {
    return Files.isRegularFile(file) && contains(file, MARK);
  }

  private static KeepsakeException inTheWay(Path file) {
    return new KeepsakeException(
        "Cannot write the stubs: "
            + file
            + " is in the way, and this command did not write it.\nRename it, or move it away.");
  }

  /** The language server's settings, if the folder has any. */
  Optional<Path> settingsFile() {
    return Stream.of(SETTINGS, ".luarc.jsonc")
        .map(folder::resolve)
        .filter(file -> Files.exists(file, NOFOLLOW_LINKS))
        .findFirst();
  }

  static boolean leadsToStubs(Path settings) throws IOException {
    return contains(settings, STUBS);
  }

  private static boolean contains(Path file, String text) throws IOException {
    return new String(SafeFiles.read(file), UTF_8).contains(text);
  }

  /** Returns the new file. */
  Path writeSettings() throws IOException {
    SafeFiles.create(folder.resolve(SETTINGS), settings().getBytes(UTF_8));
    return folder.resolve(SETTINGS);
  }

  String settings() throws IOException {
    List<String> libraries = new ArrayList<>(List.of(STUBS));
    List<String> ignored = new ArrayList<>(List.of(".vscode", "*.retired"));
    if (!scripts.startsWith(folder) && !isJar) {
      // A mod's folder, whose scripts use the game's.
      boolean sameDrive = Objects.equals(scripts.getRoot(), folder.getRoot());
      Path way = sameDrive ? folder.relativize(scripts) : scripts;
      libraries.add(way.toString().replace(File.separatorChar, '/'));
    } else if (!scripts.equals(folder)) {
      // These hold copies of the scripts, whose globals would pass for today's.
      ignored.addAll(List.of("/target", "/build", "/*/build", "/releases"));
    }
    Map<String, Object> settings = new LinkedHashMap<>();
    settings.put("runtime.version", "Lua 5.2");
    settings.put("workspace.library", libraries);
    settings.put("workspace.ignoreDir", ignored);
    // A second "function OnMsg.NewGame" adds a handler, and replaces none.
    settings.put("diagnostics.disable", List.of("duplicate-set-field"));
    StringWriter text = new StringWriter();
    try (JsonOut json = new JsonOut(text)) {
      json.value(settings);
    }
    return text.toString();
  }
}
