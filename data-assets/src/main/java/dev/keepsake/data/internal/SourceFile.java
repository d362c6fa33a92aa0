package dev.keepsake.data.internal;

import static java.util.Objects.requireNonNull;

import dev.keepsake.data.AssetSource;
import dev.keepsake.data.DataException;
import dev.keepsake.data.Problem;
import dev.keepsake.data.internal.syntax.AssetLiterals;
import dev.keepsake.data.internal.syntax.AssetParser;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A record, a table or a sidecar as text on the disk. */
public final class SourceFile {
  private final AssetLibrary library;
  private final String file;

  public SourceFile(AssetLibrary library, String file) {
    this.library = library;
    this.file = file;
    if (asset() == null && !(file.endsWith(Folder.META) && library.folder().isFile(file))) {
      throw Refusals.missing(
          "there is no record, table or sidecar " + AssetLiterals.excerpt(file) + ".");
    }
  }

  public boolean isStale() {
    Set<AssetFile> seen = new HashSet<>();
    AssetFile next = asset();
    while (next != null && next.kind != FileKind.OTHER && seen.add(next)) {
      if (library.folder().isStale(next)) {
        return true;
      }
      next = library.reading().base(next);
    }
    return false;
  }

  public String revision() {
    AssetFile asset = asset();
    return asset == null ? Disk.revisionOf(library.folder().read(file)) : asset.source.revision();
  }

  public AssetSource.Text read() {
    byte[] bytes = library.folder().read(file);
    List<Problem> problems = new ArrayList<>();
    String text = AssetParser.decode(bytes, Problems.into(problems, file, true));
    if (text == null) {
      throw new DataException("Cannot show " + file + ":", problems);
    }
    return new AssetSource.Text(Disk.revisionOf(bytes), TextStyle.withoutMark(text));
  }

  public void replace(String revision, String text) {
    AssetFile asset = asset();
    if (asset == null) {
      library.play().requireStopped("edit " + file);
    } else {
      library.play().requireEditable(asset);
    }
    byte[] old = library.folder().read(file);
    if (!Disk.revisionOf(old).equals(revision)) {
      throw Refusals.conflict(file);
    }
    byte[] bytes = TextStyle.of(old).encode(TextStyle.withoutMark(text));
    library.folder().write(Map.of(file, bytes));
    // The text may name another base or id, which concerns other files too.
    library.reload();
  }

  public void rename(String revision, String field, @Nullable String name) {
    AssetFile asset = asset();
    if (asset == null) {
      throw Refusals.invalid("Cannot edit the fields of " + file + ": it is no record or table.");
    }
    Draft draft = new Draft(library.handle(asset), revision);
    draft.rename(field, name);
    draft.save();
  }

  public List<AssetSource.Finding> findings() {
    AssetFile asset = asset();
    List<Problem> own = asset == null ? List.of() : library.reading().problems(asset);
    Stream<AssetSource.Finding> ofFolder =
        library.folder().problems.stream()
            .filter(each -> each.file().equals(file) || each.file().equals(file + Folder.META))
            .map(Findings::inNoField);
    Stream<Problem> sorted = own.stream().sorted(Problems.BY_PLACE);
    if (asset == null || own.stream().anyMatch(Problem::blocksPlay)) {
      return Stream.concat(sorted.map(Findings::inNoField), ofFolder).toList();
    }
    Findings findings =
        new Findings(
            requireNonNull(asset.source.document()),
            library.reading().contents(asset).type().struct());
    return Stream.concat(sorted.map(findings::locate), ofFolder).toList();
  }

  /** Null for a sidecar. */
  private @Nullable AssetFile asset() {
    AssetFile asset = library.folder().byFile(file);
    return asset == null || asset.kind == FileKind.OTHER ? null : asset;
  }
}
