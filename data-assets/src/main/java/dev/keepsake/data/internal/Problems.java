package dev.keepsake.data.internal;

import dev.keepsake.data.Problem;
import dev.keepsake.data.internal.syntax.Position;
import dev.keepsake.data.internal.syntax.ProblemSink;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;

/** Makes and orders problems. */
final class Problems {
  static final Comparator<Problem> BY_PLACE =
      Comparator.comparing(Problem::file)
          .thenComparingInt(Problem::line)
          .thenComparingInt(Problem::column);

  private Problems() {}

  static Problem at(String file, Position at, String message, boolean blocksPlay) {
    return new Problem(file, at.line(), at.column(), message, blocksPlay);
  }

  static ProblemSink into(List<Problem> problems, String file, boolean blocksPlay) {
    return (at, message) -> problems.add(at(file, at, message, blocksPlay));
  }

  static Problem unreadable(String file, IOException cause, boolean blocksPlay) {
    return at(file, Position.START, "cannot be read: " + Refusals.why(cause), blocksPlay);
  }
}
