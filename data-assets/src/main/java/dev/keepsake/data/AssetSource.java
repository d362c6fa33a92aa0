package dev.keepsake.data;

import dev.keepsake.data.internal.SourceFile;
import java.util.List;

/**
 * A record, a table or a sidecar as a file: what is wrong in it, and the ways to mend that. Each
 * change takes the revision that the user was shown, and is refused as {@link DataRef#edit} is.
 */
public final class AssetSource {
  /** A file's text, less any byte order mark, and the token for its bytes. */
  public record Text(String revision, String text) {}

  /**
   * A problem, and what it lies in.
   *
   * @param row the id of a table's row, or empty
   * @param field a name or a path through structs, or empty
   * @param unknown whether the type lacks that field
   */
  public record Finding(Problem problem, String row, String field, boolean unknown) {}

  private final SourceFile file;

  AssetSource(SourceFile file) {
    this.file = file;
  }

  /** Returns whether the record or table, or a base, has changed on disk since it was read. */
  public boolean isStale() {
    return file.isStale();
  }

  /** Returns the problems of the file as it was last read, and then those of its sidecar. */
  public List<Finding> findings() {
    return file.findings();
  }

  /** Returns a token for the file's bytes as they were last read or written. */
  public String revision() {
    return file.revision();
  }

  /** Returns what the disk has now, or throws if that is not UTF-8. */
  public Text read() {
    return file.read();
  }

  /**
   * Writes any text, with the line ends and byte order mark that the file has, and then does a
   * {@link DataAssets#reload}.
   */
  public void replace(String revision, String text) {
    file.replace(revision, text);
  }

  /** Gives a field the name of one that the type has, in the record or in every row. */
  public void renameField(String revision, String field, String name) {
    file.rename(revision, field, name);
  }

  /** Removes a field, known to the type or not, from the record or from every row. */
  public void removeField(String revision, String field) {
    file.rename(revision, field, null);
  }
}
