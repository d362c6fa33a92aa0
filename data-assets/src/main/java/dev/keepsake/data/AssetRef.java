package dev.keepsake.data;

import dev.keepsake.data.internal.AssetIdentity;
import dev.keepsake.data.internal.AssetLibrary;
import dev.keepsake.data.internal.syntax.AssetLiterals;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A reference to a file of the game. It follows that file through edits, reloads and, if the file
 * has an id, renames. References to one asset are equal, whatever class they read it as.
 *
 * <p>A reference that a Java record holds may be empty, and a file may be gone after a reload.
 * Reading then throws a {@link DataException} that starts with {@code AES6004}.
 */
public abstract sealed class AssetRef permits DataRef, TableRef, AssetRef.OtherFile {
  /** A file that has an id but is no record or table, such as a texture. */
  public static final class OtherFile extends AssetRef {
    private OtherFile(AssetIdentity handle) {
      super(handle);
    }
  }

  final AssetIdentity handle;

  AssetRef(AssetIdentity handle) {
    this.handle = handle;
  }

  static AssetRef of(AssetIdentity handle, Class<?> record) {
    return switch (handle.kind()) {
      case RECORD -> new DataRef<>(handle, record);
      case TABLE -> new TableRef<>(handle, record);
      case OTHER -> new OtherFile(handle);
    };
  }

  static AssetRef untyped(AssetIdentity handle) {
    return of(handle, Value.Struct.class);
  }

  /** Returns the 32 hex digits in the file's sidecar, if it has them. */
  public final Optional<String> id() {
    return Optional.ofNullable(handle.id());
  }

  /**
   * Returns the name that scripts use: the path below the game's folder, without the extension of a
   * record or table. If the file is gone, this is the last path that it had.
   */
  public final String path() {
    return handle.name();
  }

  /** Returns the path with its extension, as {@link Problem#file} has it. */
  public final String file() {
    return handle.file();
  }

  /** Returns whether this is {@code asset("")}. */
  public final boolean isEmpty() {
    return handle.isEmpty();
  }

  /** Returns whether the file was there when the folder was last read. */
  public final boolean exists() {
    return handle.exists();
  }

  /** Returns whether this reference came from those assets, and not from another game's. */
  public final boolean belongsTo(DataAssets assets) {
    return handle.library() == assets.library;
  }

  final <T> T convert(Value.Struct values, Class<T> as) {
    AssetLibrary library = handle.library();
    return library
        .javaTypes()
        .convert(handle, values, as, (kind, link, type) -> of(library.lazily(kind, link), type));
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof AssetRef ref && ref.handle == handle;
  }

  @Override
  public final int hashCode() {
    return handle.hashCode();
  }

  @Override
  public final String toString() {
    return "asset(" + AssetLiterals.quote(path().isEmpty() ? id().orElse("") : path()) + ")";
  }
}
