package dev.keepsake.spi;

import dev.keepsake.KeepsakeException;
import dev.keepsake.ScriptSource;
import dev.keepsake.files.SafeFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The scripts in a folder of any file system, or one script and the modules beside it. */
public final class FolderScripts implements ScriptSource, AutoCloseable {
  private static final String MAIN = "main.lua";

  private static final Pattern RETIRED = Pattern.compile("(?i).*\\.retired(\\.zip)?");

  private final Path folder;
  private final @Nullable String only;
  private final List<Path> drivers;

  /** The jar that was opened for these scripts, if any. */
  private @Nullable FileSystem archive;

  /**
   * Opens a game.
   *
   * @param drivers Lua files that are no part of the game, even if they lie in its folder
   */
  public FolderScripts(Path game, List<Path> drivers) {
    Path path = game.toAbsolutePath().normalize();
    Path parent = path.getParent();
    if (Files.isDirectory(path)) {
      folder = path;
      only = null;
    } else if (Files.exists(path) && parent != null) {
      folder = parent;
      only = String.valueOf(path.getFileName());
    } else {
      throw new KeepsakeException(
          "There is no game at " + game + ".\nGive a Lua file, or a folder of them.");
    }
    this.drivers = drivers.stream().map(driver -> driver.toAbsolutePath().normalize()).toList();
  }

  public static FolderScripts onClasspath(ClassLoader loader, String resource) {
    ClasspathFolder found = ClasspathFolder.open(loader, resource);
    FolderScripts scripts = new FolderScripts(found.path(), List.of());
    scripts.archive = found.archive();
    return scripts;
  }

  @Override
  public void close() {
    try {
      if (archive != null) {
        archive.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Whether the game is one file, whose folder may hold anything else as well. */
  public boolean isSingleFile() {
    return only != null;
  }

  /** The one file, or else the folder. */
  public Path path() {
    return only == null ? folder : folder.resolve(only);
  }

  public Path folder() {
    return folder;
  }

  @Override
  public List<String> entryPoints() throws IOException {
    List<String> names = entryPointsIfAny();
    if (names.isEmpty()) {
      throw new KeepsakeException(
          "There is no .lua file below " + folder + ".\nGive the folder of the game's scripts.");
    }
    return names;
  }

  public List<String> entryPointsIfAny() throws IOException {
    if (only != null) {
      return List.of(only);
    } else if (SafeFiles.isFile(folder.resolve(MAIN))) {
      return List.of(MAIN);
    }
    List<String> names;
    try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      List<Path> all = files.toList();
      // The folder of the mods may lie in the game's, and a mod must not run as a part of the game.
      List<Path> mods =
          all.stream()
              .filter(file -> "mod.json".equalsIgnoreCase(String.valueOf(file.getFileName())))
              .map(Path::getParent)
              .filter(root -> !folder.equals(root))
              .toList();
      names =
          all.stream()
              .filter(
                  file ->
                      SafeFiles.isFile(file)
                          && !drivers.contains(file)
                          && mods.stream().noneMatch(file::startsWith))
              .map(this::nameOf)
              .filter(FolderScripts::isScript)
              .sorted()
              .toList();
    }
    // Main.lua is main.lua on Windows and macOS, so it is here too.
    return names.stream().filter(MAIN::equalsIgnoreCase).findFirst().map(List::of).orElse(names);
  }

  private String nameOf(Path file) {
    StringJoiner name = new StringJoiner("/");
    folder.relativize(file).forEach(part -> name.add(part.toString()));
    return name.toString();
  }

  /** Hidden files are an editor's or an archiver's, such as {@code ._ai.lua}. */
  private static boolean isScript(String name) {
    return name.toLowerCase(Locale.ROOT).endsWith(".lua")
        && !("/" + name).contains("/.")
        && !name.toLowerCase(Locale.ROOT).contains(".retired/");
  }

  @Override
  public List<String> retired() throws IOException {
    try (Stream<Path> files =
        Files.walk(folder, only == null ? Integer.MAX_VALUE : 1, FileVisitOption.FOLLOW_LINKS)) {
      return files
          .map(this::nameOf)
          .filter(name -> RETIRED.matcher(name).matches())
          .sorted(Comparator.reverseOrder())
          .toList();
    }
  }

  /** Reads a file of a zip, which may hold the scripts or the one folder that they are in. */
  private static Optional<byte[]> readZipped(Path zip, String name) throws IOException {
    try (FileSystem zipped = FileSystems.newFileSystem(zip);
        Stream<Path> top = Files.list(zipped.getPath("/"))) {
      for (Path root : Stream.concat(Stream.of(zipped.getPath("/")), top).toList()) {
        if (Files.isRegularFile(root.resolve(name))) {
          return Optional.of(Files.readAllBytes(root.resolve(name)));
        }
      }
      return Optional.empty();
    } catch (ProviderNotFoundException e) {
      throw new IOException(zip + " is neither a folder nor a zip", e);
    }
  }

  /** Whether two names lead to one file, as they can where the file system ignores case. */
  public boolean isSameFile(String name, String other) throws IOException {
    Path file = folder.resolve(other);
    return Files.exists(file) && Files.isSameFile(folder.resolve(name), file);
  }

  @Override
  public Optional<byte[]> read(String name) throws IOException {
    Path file;
    try {
      file = folder.resolve(name).normalize();
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
    for (Path zip = file.getParent();
        zip != null && zip.startsWith(folder);
        zip = zip.getParent()) {
      if (RETIRED.matcher(zip.toString()).matches() && Files.isRegularFile(zip)) {
        return readZipped(zip, nameOf(folder.resolve(zip.relativize(file))));
      }
    }
    return file.startsWith(folder) && Files.exists(file) && !Files.isDirectory(file)
        ? Optional.of(Files.readAllBytes(file))
        : Optional.empty();
  }
}
