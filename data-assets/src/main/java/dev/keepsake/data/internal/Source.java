package dev.keepsake.data.internal;

import dev.keepsake.data.Problem;
import dev.keepsake.data.internal.syntax.AssetParser;
import dev.keepsake.data.internal.syntax.Document;
import dev.keepsake.data.internal.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record or table as it was last read or written.
 *
 * @param revision a hash of its bytes
 * @param document null if not even its head could be read
 * @param problems its syntax errors
 */
record Source(String revision, @Nullable Document document, List<Problem> problems) {
  /** The source of a file that is no record or table. */
  static final Source NONE = new Source("", null, List.of());

  static Source parse(String file, byte[] bytes) {
    List<Problem> problems = new ArrayList<>();
    Document document =
        AssetParser.parse(
            bytes, FileKind.of(file) == FileKind.TABLE, Problems.into(problems, file, true));
    return new Source(Disk.revisionOf(bytes), document, problems);
  }

  /** Returns the reference to the base, if there is one. */
  Node.@Nullable Link base() {
    return document == null ? null : document.base();
  }
}
