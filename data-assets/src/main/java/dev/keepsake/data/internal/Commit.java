package dev.keepsake.data.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.keepsake.data.DataException;
import dev.keepsake.data.FieldType;
import dev.keepsake.data.Problem;
import dev.keepsake.data.internal.syntax.AssetLiterals;
import dev.keepsake.data.internal.syntax.Document;
import dev.keepsake.data.internal.syntax.Node;
import dev.keepsake.data.internal.syntax.Printer;
import dev.keepsake.data.internal.syntax.Sidecar;
import dev.keepsake.files.SafeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** Changes to several files, which reach the disk and the library together or not at all. */
public final class Commit {
  private final AssetLibrary library;
  private final Folder folder;
  private final Map<AssetFile, Document> documents = new LinkedHashMap<>();
  private final Map<String, String> newIds = new HashMap<>();
  private final Map<String, byte[]> writes = new LinkedHashMap<>();

  Commit(AssetLibrary library) {
    this.library = library;
    this.folder = library.folder();
  }

  /** Returns the id of a file, and writes a sidecar if it has none. */
  public static String identify(AssetLibrary library, String file) {
    library.requireNoReload();
    Commit commit = new Commit(library);
    String id = commit.idOf(file);
    library.changed(commit.write());
    return id;
  }

  void record(AssetFile asset, Node.Block body) {
    FieldType.StructOf type = library.catalog().contents(asset).type().struct();
    Node.Block own = Layers.withoutInherited(body, type, library.records().inherited(asset));
    documents.put(asset, requireNonNull(asset.source.document()).withBody(own));
  }

  void table(AssetFile asset, List<Document.Row> rows) {
    documents.put(asset, requireNonNull(asset.source.document()).withRows(rows));
  }

  /** Returns the id that a file has, or will have once this is written. */
  String idOf(String file) {
    FileKind kind = FileKind.of(file);
    AssetFile known = folder.byName(kind, kind.nameOf(file));
    if (known != null && known.id != null) {
      if (folder.byId(known.id) != known) {
        throw Refusals.invalid("Cannot refer to " + file + ": another file has the same id.");
      }
      return known.id;
    }
    if (known == null ? kind != FileKind.OTHER || !isFile(file) : !known.file.equals(file)) {
      throw Refusals.missing(
          "there is no file " + AssetLiterals.excerpt(file) + " in the game's folder.");
    }
    return newIds.computeIfAbsent(file, unused -> stageSidecar(file + Folder.META));
  }

  /** Returns the assets whose values may have changed. */
  Set<AssetFile> write() {
    Map<AssetFile, Source> sources = new LinkedHashMap<>();
    documents.forEach(
        (asset, document) -> {
          requireUnchanged(asset, asset.source.revision());
          String text = Printer.print(document);
          if (!text.equals(Printer.print(requireNonNull(asset.source.document())))) {
            byte[] bytes = text.getBytes(UTF_8);
            writes.put(asset.file, bytes);
            sources.put(asset, Source.parse(asset.file, bytes));
          }
        });
    folder.write(writes);
    newIds.forEach(this::adoptId);
    Set<AssetFile> reached = new LinkedHashSet<>();
    sources.forEach(
        (asset, source) -> {
          library.catalog().update(asset, source);
          reached.addAll(library.records().invalidate(asset));
        });
    return reached;
  }

  void requireUnchanged(AssetFile asset, String revision) {
    if (!revision.equals(asset.source.revision())
        || !isFile(asset.file)
        || !revision.equals(Disk.revisionOf(folder.read(asset.file)))) {
      throw new DataException(
          DataException.Reason.CONFLICT,
          asset.file + " has changed since it was read. Reload, then try again.");
    }
  }

  /** Only a file's plain path counts: another spelling would enter the folder as a second file. */
  private boolean isFile(String file) {
    boolean plain =
        !file.contains("\\")
            && Stream.of(file.split("/", -1)).noneMatch(Set.of("", ".", "..")::contains);
    try {
      return plain && SafeFiles.isFile(folder.locate(file));
    } catch (IOException e) {
      return false;
    }
  }

  private String stageSidecar(String file) {
    Sidecar sidecar = Sidecar.NONE;
    if (!Files.notExists(folder.target(file))) {
      List<Problem> problems = new ArrayList<>();
      sidecar = Sidecar.parse(folder.read(file), Problems.into(problems, file, false));
      if (sidecar == null || !problems.isEmpty()) {
        throw new DataException("Cannot add an id to " + file + ":", problems);
      }
    }
    Node.Text present = sidecar.id();
    if (present != null) {
      return present.text();
    }
    String id = UUID.randomUUID().toString().replace("-", "");
    writes.put(file, sidecar.withId(id).getBytes(UTF_8));
    return id;
  }

  private void adoptId(String file, String id) {
    AssetFile fresh = new AssetFile(file);
    AssetFile known = folder.byName(fresh.kind, fresh.name);
    if (known == null) {
      folder.add(fresh);
    }
    folder.identify(known == null ? fresh : known, id);
  }
}
