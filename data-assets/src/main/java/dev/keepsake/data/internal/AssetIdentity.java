package dev.keepsake.data.internal;

import static java.util.Objects.requireNonNull;

import dev.keepsake.data.DataException;
import dev.keepsake.data.Value;
import dev.keepsake.data.internal.syntax.AssetLiterals;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One asset, followed across reloads and renames. All references to that asset share this object,
 * which the code calls their handle.
 */
public final class AssetIdentity {
  private final AssetLibrary library;
  private final FileKind kind;
  private @Nullable String lastId;
  private String lastName;

  /** A saving thread reads the id and the name. */
  private volatile @Nullable AssetFile asset;

  AssetIdentity(AssetLibrary library, FileKind kind, @Nullable String id, String name) {
    this.library = library;
    this.kind = kind;
    this.lastId = id;
    this.lastName = name;
  }

  public AssetLibrary library() {
    return library;
  }

  public FileKind kind() {
    return kind;
  }

  public @Nullable String id() {
    AssetFile known = asset;
    return known == null ? lastId : known.id;
  }

  public String name() {
    AssetFile known = asset;
    return known == null ? lastName : known.name;
  }

  public boolean exists() {
    return asset != null;
  }

  public boolean isEmpty() {
    return id() == null && name().isEmpty();
  }

  public String file() {
    return asset().file;
  }

  public String revision() {
    return asset().source.revision();
  }

  public Contents contents() {
    return library.reading().contents(asset());
  }

  public Value.Struct values() {
    return library.records().values(asset());
  }

  public Value.Struct inherited() {
    return library.records().inherited(asset());
  }

  public Optional<AssetIdentity> base() {
    return Optional.ofNullable(library.reading().base(asset()))
        .filter(base -> base.kind == FileKind.RECORD)
        .map(library::handle);
  }

  AssetFile asset() {
    if (asset != null) {
      return asset;
    }
    if (isEmpty()) {
      throw Refusals.missing("the reference is empty: it names no " + kind.noun() + ".");
    }
    throw absent(kind, lastName.isEmpty() ? requireNonNull(lastId) : lastName);
  }

  static DataException absent(FileKind kind, String name) {
    String hint = FileKind.of(name) == FileKind.OTHER ? "" : " Leave out the extension.";
    return Refusals.missing(
        "there is no " + kind.noun() + " " + AssetLiterals.quote(name) + "." + hint);
  }

  /** Notes what to look for in the next reading of the folder. */
  void remember() {
    lastId = id();
    lastName = name();
  }

  @Nullable AssetFile attach(Folder folder) {
    asset = folder.find(kind, lastId, lastName);
    return asset;
  }
}
