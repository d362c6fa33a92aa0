package dev.keepsake.data.internal;

import org.jspecify.annotations.Nullable;

/** A record, a table, or another file that has an id. A reload makes new ones. */
final class AssetFile {
  /** The path below the game's folder, with its extension. */
  final String file;

  final FileKind kind;
  final String name;
  @Nullable String id;
  Source source = Source.NONE;

  AssetFile(String file) {
    this.file = file;
    this.kind = FileKind.of(file);
    this.name = kind.nameOf(file);
  }
}
