package dev.keepsake.data.internal;

import static java.util.Objects.requireNonNull;

import dev.keepsake.data.internal.syntax.Node;
import dev.keepsake.data.internal.syntax.ProblemSink;
import dev.keepsake.data.internal.syntax.Sidecar;
import dev.keepsake.files.SafeFiles;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Reads every record, table and sidecar below a folder. */
final class FolderScan extends SimpleFileVisitor<Path> {
  private static final Set<String> VERSION_CONTROL = Set.of(".git", ".hg", ".svn");

  private final Folder folder;
  private final Path root;
  private final Map<String, Path> found = new HashMap<>();

  private FolderScan(Path root) {
    this.root = root;
    this.folder = new Folder(root);
  }

  static Folder read(Path game) {
    try {
      FolderScan scan = new FolderScan(game.toRealPath());
      if (!Files.isDirectory(scan.root)) {
        throw new IOException("it is not a folder");
      }
      Files.walkFileTree(scan.root, scan);
      scan.found.keySet().stream().sorted().forEach(scan.folder::noteSpelling);
      // In order, so that the same file keeps a repeated id on every machine.
      scan.found.keySet().stream().filter(scan::isAsset).sorted().forEach(scan::add);
      return scan.folder;
    } catch (IOException e) {
      throw Refusals.io("read the game's folder " + game, e);
    }
  }

  @Override
  public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes)
      throws IOException {
    return !directory.equals(root)
            && (VERSION_CONTROL.contains(directory.getFileName().toString())
                || directory.getFileName().toString().toLowerCase(Locale.ROOT).endsWith(".retired")
                || isMod(directory))
        ? FileVisitResult.SKIP_SUBTREE
        : FileVisitResult.CONTINUE;
  }

  private static boolean isMod(Path directory) throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      return files.anyMatch(
          file -> "mod.json".equalsIgnoreCase(String.valueOf(file.getFileName())));
    } catch (NoSuchFileException removedSince) {
      return false;
    }
  }

  @Override
  public FileVisitResult visitFile(Path path, BasicFileAttributes attributes) {
    // macOS leaves a ._NAME beside each file in archives and on foreign disks.
    if (!path.getFileName().toString().startsWith("._")
        && (SafeFiles.isFile(path, attributes) || SafeFiles.isFile(path))) {
      String file = relative(path);
      try {
        found.put(file, attributes.isSymbolicLink() ? folder.locate(file) : path);
      } catch (IOException e) {
        if (FileKind.of(file) != FileKind.OTHER || file.endsWith(Folder.META)) {
          folder.problems.add(Problems.unreadable(file, e, false));
        }
      }
    }
    return FileVisitResult.CONTINUE;
  }

  @Override
  public FileVisitResult visitFileFailed(Path path, IOException e) throws IOException {
    if (path.equals(root)) {
      throw e;
    }
    // A game that is saving beside its scripts makes and removes files during the walk.
    if (!(e instanceof NoSuchFileException)) {
      folder.problems.add(Problems.unreadable(relative(path), e, false));
    }
    return FileVisitResult.CONTINUE;
  }

  private boolean isAsset(String file) {
    return FileKind.of(file) != FileKind.OTHER
        || found.containsKey(folder.onDisk(file + Folder.META));
  }

  private String relative(Path path) {
    return root.relativize(path).toString().replace(root.getFileSystem().getSeparator(), "/");
  }

  private void add(String file) {
    Path sidecar = found.get(folder.onDisk(file + Folder.META));
    AssetFile asset = new AssetFile(file);
    if (asset.kind != FileKind.OTHER) {
      try {
        asset.source = Source.parse(file, Disk.read(requireNonNull(found.get(file))));
      } catch (IOException e) {
        asset.source = new Source("", null, List.of(Problems.unreadable(file, e, true)));
      }
    }
    if (sidecar != null) {
      readId(asset, sidecar);
    }
    if (asset.kind != FileKind.OTHER || asset.id != null) {
      folder.add(asset);
    }
  }

  private void readId(AssetFile asset, Path path) {
    String file = asset.file + Folder.META;
    ProblemSink report = Problems.into(folder.problems, file, false);
    try {
      Sidecar sidecar = Sidecar.parse(Disk.read(path), report);
      Node.Text id = sidecar == null ? null : sidecar.id();
      if (id != null) {
        asset.id = id.text();
        AssetFile first = folder.byId(id.text());
        if (first != null) {
          report.problem(
              id.at(),
              "repeated asset id %s, which %s has too; delete the sidecar of the copy"
                  .formatted(id.text(), first.file));
        }
      }
    } catch (IOException e) {
      folder.problems.add(Problems.unreadable(file, e, false));
    }
  }
}
