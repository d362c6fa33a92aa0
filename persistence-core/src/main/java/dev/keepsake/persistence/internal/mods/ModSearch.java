package dev.keepsake.persistence.internal.mods;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Walks a folder for mods, and keeps their zips open. */
public final class ModSearch implements AutoCloseable {
  /** How many folders deep a mod may be. */
  private static final int MAX_DEPTH = 8;

  private final List<FoundMod> found = new ArrayList<>();
  private final List<String> problems = new ArrayList<>();
  private final List<FileSystem> zips = new ArrayList<>();

  /** Real paths, since links may lead to one place twice, or in a circle. */
  private final Set<Path> visited = new HashSet<>();

  public ModSearch(Path folder) {
    if (Files.notExists(folder)) {
      return;
    }
    try {
      visited.add(folder.toRealPath());
      List<Path> entries = entries(folder);
      if (descriptionAmong(entries).isPresent()) {
        problems.add(
            new BadMod(
                    "its " + ModJson.FILE + " is directly in the folder of all mods",
                    "Move its files into a folder of their own there.")
                .about("in " + folder));
      }
      entries.forEach(entry -> visit(entry, 1));
    } catch (IOException e) {
      problems.add(
          "Cannot look for mods in "
              + folder
              + " ("
              + e.getClass().getSimpleName()
              + ").\nCheck that it is a folder that the game may read.");
    }
  }

  private void visit(Path place, int depth) {
    try {
      if (Files.isDirectory(place)) {
        if (visited.add(place.toRealPath())) {
          visitFolder(place, depth);
        }
      } else if (ModZips.isZip(place)
          && !ModZips.isRetired(place)
          && Files.isRegularFile(place)
          && visited.add(place.toRealPath())) {
        visitZip(place);
      }
    } catch (BadMod e) {
      problems.add(e.about("in " + place));
    } catch (IOException | UncheckedIOException | InvalidPathException e) {
      problems.add(BadMod.unreadable(e).about("in " + place));
    }
  }

  private void visitFolder(Path place, int depth) throws IOException, BadMod {
    List<Path> entries = entries(place);
    Optional<Path> description = descriptionAmong(entries);
    if (description.isPresent()) {
      Path root = place.toRealPath();
      checkLinks(root);
      found.add(new FoundMod(ModJson.read(description.get()), place, root));
    } else if (depth < MAX_DEPTH) {
      entries.forEach(entry -> visit(entry, depth + 1));
    }
  }

  private static void checkLinks(Path root) throws IOException, BadMod {
    List<Path> links;
    // Java calls a junction of Windows "other".
    try (Stream<Path> all =
        Files.find(
            root, Integer.MAX_VALUE, (path, kind) -> kind.isSymbolicLink() || kind.isOther())) {
      links = all.toList();
    }
    for (Path link : links) {
      Path target =
          Files.exists(link)
              ? link.toRealPath()
              : link.resolveSibling(Files.readSymbolicLink(link)).normalize();
      if (!target.startsWith(root)) {
        throw new BadMod(
            "its link " + root.relativize(link) + " leads outside it",
            "Put a copy of the file there instead.");
      }
    }
  }

  private void visitZip(Path place) throws IOException, BadMod {
    FileSystem zip = ModZips.open(place);
    zips.add(zip);
    List<Path> top = entries(zip.getPath("/"));
    List<Path> descriptions = new ArrayList<>(descriptionAmong(top).stream().toList());
    if (descriptions.isEmpty()) {
      for (Path folder : top) {
        if (Files.isDirectory(folder)) {
          descriptionAmong(entries(folder)).ifPresent(descriptions::add);
        }
      }
    }
    if (descriptions.size() > 1) {
      throw new BadMod("the zip holds several mods", "Unpack it into a folder.");
    }
    for (Path description : descriptions) {
      Path root = Objects.requireNonNull(description.getParent());
      found.add(new FoundMod(ModJson.read(description), place, root));
    }
  }

  /**
   * Finds {@code mod.json} in any letter case, so that a mod which works on Windows works
   * everywhere.
   */
  private static Optional<Path> descriptionAmong(List<Path> entries) {
    return entries.stream()
        .filter(file -> ModZips.nameOf(file).equals(ModJson.FILE) && Files.isRegularFile(file))
        .max(Comparator.comparing(Path::toString));
  }

  private static List<Path> entries(Path folder) throws IOException {
    try (Stream<Path> all = Files.list(folder)) {
      return all.filter(entry -> !isLitter(entry)).sorted().toList();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  /** Whether it is hidden, or something that macOS adds to a zip. */
  static boolean isLitter(Path entry) {
    String name = ModZips.nameOf(entry);
    return name.startsWith(".") || name.equals("__macosx");
  }

  public List<FoundMod> found() {
    return found;
  }

  /** One message for each folder or zip that could not be read as a mod. */
  public List<String> problems() {
    return problems;
  }

  @Override
  public void close() {
    for (FileSystem zip : zips) {
      try {
        zip.close();
      } catch (IOException e) {
        System.getLogger(ModSearch.class.getName()).log(Level.WARNING, "Cannot close " + zip, e);
      }
    }
  }
}
