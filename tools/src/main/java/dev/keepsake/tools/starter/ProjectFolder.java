package dev.keepsake.tools.starter;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.keepsake.KeepsakeException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Writes a project's files, all or none, and never over anything. */
final class ProjectFolder {
  /** What a folder that looks empty may hold: a fresh repository, and the Finder's notes. */
  private static final Set<String> UNSEEN = Set.of(".git", ".DS_Store");

  private final Path root;

  /** The files and folders that this has created, the newest first. */
  private final Deque<Path> created = new ArrayDeque<>();

  private ProjectFolder(Path root) {
    this.root = root;
  }

  /** Takes an absolute path, and refuses a folder that has something in it. */
  static ProjectFolder unused(Path root) {
    ProjectFolder project = new ProjectFolder(root);
    Optional<String> entry = Files.isDirectory(root) ? project.firstEntry() : Optional.empty();
    if (entry.isPresent()) {
      throw project.refusal(
          "the folder is not empty. It holds " + entry.get() + ".\nGive a new or empty folder.");
    }
    return project;
  }

  private Optional<String> firstEntry() {
    try (Stream<Path> entries = Files.list(root)) {
      return entries
          .map(entry -> entry.getFileName().toString())
          .filter(name -> !UNSEEN.contains(name))
          .min(Comparator.naturalOrder());
    } catch (IOException e) {
      throw failure(e);
    }
  }

  void write(Map<String, String> files) {
    try {
      for (Map.Entry<String, String> each : files.entrySet()) {
        Path file = root.resolve(each.getKey());
        createFolder(Objects.requireNonNull(file.getParent()));
        created.push(Files.createFile(file));
        Files.writeString(file, each.getValue());
        if (each.getValue().startsWith("#!")) {
          file.toFile().setExecutable(true, false);
        }
      }
    } catch (IOException e) {
      created.forEach(path -> path.toFile().delete());
      throw failure(e);
    }
  }

  private void createFolder(Path folder) throws IOException {
    if (Files.isDirectory(folder)) {
      return;
    } else if (Files.exists(folder, NOFOLLOW_LINKS)) {
      throw refusal("the file " + folder + " is in the way.\nMove it, or give another folder.");
    }
    Path parent = folder.getParent();
    if (parent != null) {
      createFolder(parent);
    }
    created.push(Files.createDirectory(folder));
  }

  private KeepsakeException failure(IOException e) {
    return refusal(
        e instanceof AccessDeniedException
            ? "permission denied.\nGive a folder that you can write to."
            : e.getMessage() + "\nNothing was kept. Mend that, or give another folder.");
  }

  private KeepsakeException refusal(String reason) {
    return new KeepsakeException("Cannot make a project in " + root + ": " + reason);
  }
}
