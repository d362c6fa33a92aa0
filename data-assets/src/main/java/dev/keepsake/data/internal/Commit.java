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
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** Changes to several files, which reach the disk and the library together or not at all. */
final class Commit {
  private final AssetLibrary library;

  private final Map<AssetFile, Document> documents = new LinkedHashMap<>();
  private final Map<String, String> newIds = new HashMap<>();
  private final Map<String, byte[]> writes = new LinkedHashMap<>();

  Commit(AssetLibrary library) {
    this.library = library;
  }

  /** Returns the id of a file, and writes a sidecar if it has none. */
  static String identify(AssetLibrary library, String file) {
    library.requireNoReload();
    Commit commit = new Commit(library);
    String id = commit.idOf(file);
    library.changed(commit.write());
    return id;
  }

  void record(AssetFile asset, Node.Block body) {
    FieldType.StructOf type = library.reading().contents(asset).type().struct();
    Node.Block own = Layers.withoutInherited(body, type, library.records().inherited(asset));
    documents.put(asset, requireNonNull(asset.source.document()).withBody(own));
  }

  void table(AssetFile asset, List<Document.Row> rows) {
    documents.put(asset, requireNonNull(asset.source.document()).withRows(rows));
  }

  /** Returns the id for an id, a record's or table's name, or any file's path, or throws. */
  String resolve(String text) {
    Folder folder = library.folder();
    if (folder.byId(text) != null) {
      return text.toLowerCase(Locale.ROOT);
    }
    AssetFile record = folder.byName(FileKind.RECORD, text);
    AssetFile table = folder.byName(FileKind.TABLE, text);
    if (record != null && table != null) {
      throw Refusals.invalid(
          "%s may be %s or %s; add the extension".formatted(text, record.file, table.file));
    }
    try {
      return idOf(record != null ? record.file : table != null ? table.file : folder.onDisk(text));
    } catch (DataException e) {
      throw e.reason() == DataException.Reason.MISSING
          ? Refusals.invalid(
              "missing asset: no file has the id or path " + AssetLiterals.excerpt(text))
          : e;
    }
  }

  /** Whether a file has this id, or will have once this is written. */
  boolean knows(String id) {
    return library.folder().byId(id) != null || newIds.containsValue(id);
  }

  /** Returns the id that a file has, or will have once this is written. */
  private String idOf(String file) {
    Folder folder = library.folder();
    FileKind kind = FileKind.of(file);
    AssetFile known = folder.byFile(file);
    if (known != null && known.id != null) {
      if (folder.byId(known.id) != known) {
        throw Refusals.invalid("Cannot refer to " + file + ": another file has the same id.");
      }
      return known.id;
    }
    if (known == null ? kind != FileKind.OTHER || !folder.isFile(file) : !known.file.equals(file)) {
      throw Refusals.missing(
          "there is no file " + AssetLiterals.excerpt(file) + " in the game's folder.");
    }
    return newIds.computeIfAbsent(file, unused -> stageSidecar(file + Folder.META));
  }

  /** Returns the assets whose values may have changed. */
  Set<AssetFile> write() {
    Folder folder = library.folder();
    for (String file : newIds.keySet()) {
      // Another edit may have given the file an id since this one began.
      AssetFile known = folder.byFile(file);
      if (known != null && known.id != null) {
        throw Refusals.conflict(file + Folder.META);
      }
    }
    Map<AssetFile, Source> sources = new LinkedHashMap<>();
    documents.forEach(
        (asset, document) -> {
          requireUnchanged(asset, asset.source.revision());
          String text = Printer.print(document);
          if (!text.equals(Printer.print(requireNonNull(asset.source.document())))) {
            byte[] bytes = TextStyle.of(folder.read(asset.file)).encode(text);
            writes.put(asset.file, bytes);
            sources.put(asset, Source.parse(asset.file, bytes));
          }
        });
    folder.write(writes);
    newIds.forEach(this::adoptId);
    newIds.clear();
    writes.clear();
    Set<AssetFile> reached = new LinkedHashSet<>();
    sources.forEach(
        (asset, source) -> {
          library.reading().update(asset, source);
          reached.addAll(library.records().invalidate(asset));
        });
    return reached;
  }

  void requireUnchanged(AssetFile asset, String revision) {
    if (!revision.equals(asset.source.revision()) || library.folder().isStale(asset)) {
      throw Refusals.conflict(asset.file);
    }
  }

  private String stageSidecar(String file) {
    Folder folder = library.folder();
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
    Folder folder = library.folder();
    AssetFile fresh = new AssetFile(file);
    AssetFile known = folder.byFile(file);
    if (known == null) {
      folder.add(fresh);
    }
    folder.identify(known == null ? fresh : known, id);
  }
}
