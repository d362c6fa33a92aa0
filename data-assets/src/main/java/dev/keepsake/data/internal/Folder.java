package dev.keepsake.data.internal;

import static java.util.Objects.requireNonNull;

import dev.keepsake.data.Problem;
import dev.keepsake.data.internal.syntax.AssetLiterals;
import dev.keepsake.data.internal.syntax.Node;
import dev.keepsake.data.internal.syntax.Position;
import dev.keepsake.files.SafeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The assets of a game's folder as they were read. Names are looked up here and never on disk, so
 * none can lead outside. An accented letter matches whether it is one character or, as macOS writes
 * file names, a letter and a mark.
 */
final class Folder {
  static final String META = ".meta";

  /** What is wrong with sidecars and with the folder itself. */
  final List<Problem> problems = new ArrayList<>();

  private final Path root;
  private final List<AssetFile> files = new ArrayList<>();
  private final Map<FileKind, Map<String, AssetFile>> byName = new EnumMap<>(FileKind.class);
  private final Map<String, AssetFile> byId = new HashMap<>();
  private final Map<String, List<AssetFile>> byBaseId = new HashMap<>();

  /**
   * The paths with more than ASCII in them, as the disk spells them. Each is found under that
   * spelling, and under the one with composed accents.
   */
  private final Map<String, String> spellings = new HashMap<>();

  Folder(Path root) {
    this.root = root;
  }

  static String missingId(String id) {
    return "missing asset: no file has the id " + AssetLiterals.excerpt(id);
  }

  /** Lets {@link #onDisk} find a file. */
  void noteSpelling(String file) {
    if (file.chars().anyMatch(c -> c >= 0x80)) {
      spellings.put(file, file);
      spellings.putIfAbsent(composed(file), file);
    }
  }

  /** Returns a path with its accents as the disk has them. */
  String onDisk(String file) {
    return spellings.getOrDefault(file, spellings.getOrDefault(composed(file), file));
  }

  private static String composed(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFC);
  }

  void add(AssetFile asset) {
    AssetFile twin = named(asset.kind).putIfAbsent(composed(asset.name), asset);
    if (twin == null) {
      files.add(asset);
      identify(asset, asset.id);
      noteBase(asset);
    } else {
      problems.add(Problems.at(asset.file, Position.START, twin.file + " has this name", false));
    }
  }

  void identify(AssetFile asset, @Nullable String id) {
    asset.id = id;
    if (id != null) {
      byId.putIfAbsent(id, asset);
    }
  }

  List<AssetFile> files() {
    return files;
  }

  @Nullable AssetFile byId(String id) {
    return byId.get(id.toLowerCase(Locale.ROOT));
  }

  @Nullable AssetFile byName(FileKind kind, String name) {
    return named(kind).get(composed(name));
  }

  @Nullable AssetFile byFile(String file) {
    FileKind kind = FileKind.of(file);
    return byName(kind, kind.nameOf(file));
  }

  /** The id wins over the path; the path decides between files that share an id. */
  @Nullable AssetFile find(FileKind kind, @Nullable String id, String name) {
    AssetFile named = byName(kind, name);
    if (id == null || (named != null && id.equalsIgnoreCase(named.id))) {
      return named;
    }
    AssetFile identified = byId(id);
    return identified != null && identified.kind == kind ? identified : named;
  }

  /** Returns an asset and every record that has it as a base, at any distance. */
  Set<AssetFile> withDescendants(AssetFile asset) {
    Set<AssetFile> result = new LinkedHashSet<>();
    Deque<AssetFile> queue = new ArrayDeque<>(List.of(asset));
    while (!queue.isEmpty()) {
      AssetFile next = queue.remove();
      if (result.add(next) && next.id != null) {
        queue.addAll(byBaseId.getOrDefault(next.id, List.of()));
      }
    }
    return result;
  }

  /** Returns where a file is or would be, and refuses a path or a link that leads outside. */
  Path locate(String file) throws IOException {
    Path path;
    try {
      path = root.resolve(onDisk(file)).normalize();
    } catch (InvalidPathException e) {
      throw new IOException("it is not a valid path", e);
    }
    if (path.startsWith(root) && !path.equals(root)) {
      Path real =
          Files.exists(path)
              ? path.toRealPath()
              : requireNonNull(path.getParent()).toRealPath().resolve(path.getFileName());
      if (real.startsWith(root)) {
        return real;
      }
    }
    throw new IOException("it leads outside the game's folder");
  }

  /** Only a file's plain path counts: another spelling would enter the folder as a second file. */
  boolean isFile(String file) {
    boolean plain =
        !file.contains("\\")
            && Stream.of(file.split("/", -1)).noneMatch(Set.of("", ".", "..")::contains);
    try {
      return plain && SafeFiles.isFile(locate(file));
    } catch (IOException e) {
      return false;
    }
  }

  /** Whether a record or table is gone from the disk, or has other bytes there. */
  boolean isStale(AssetFile asset) {
    return !isFile(asset.file)
        || !asset.source.revision().equals(Disk.revisionOf(read(asset.file)));
  }

  byte[] read(String file) {
    try {
      return Disk.read(locate(file));
    } catch (IOException e) {
      throw Refusals.io("read " + file, e);
    }
  }

  /** Replaces all of these files, or none. */
  void write(Map<String, byte[]> contents) {
    Map<Path, byte[]> located = new LinkedHashMap<>();
    contents.forEach((file, bytes) -> located.put(target(file), bytes));
    Disk.replace(located);
  }

  Path target(String file) {
    try {
      return locate(file);
    } catch (IOException e) {
      throw Refusals.io("write " + file, e);
    }
  }

  private void noteBase(AssetFile asset) {
    Node.Link base = asset.source.base();
    if (base != null) {
      byBaseId
          .computeIfAbsent(base.id().toLowerCase(Locale.ROOT), id -> new ArrayList<>())
          .add(asset);
    }
  }

  private Map<String, AssetFile> named(FileKind kind) {
    return byName.computeIfAbsent(kind, unused -> new HashMap<>());
  }
}
