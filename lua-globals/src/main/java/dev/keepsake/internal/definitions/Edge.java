package dev.keepsake.internal.definitions;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One step from a definition to another.
 *
 * @param field whether the step is to a table's entry, as opposed to a metatable or a kept local
 * @param spelled whether the step is a number that the source spells out
 */
record Edge(String step, Definition target, Rank rank, boolean field, boolean spelled) {
  private static final Pattern NUMBERED =
      Pattern.compile("(\\[(?:id=|name=)?|<(?:key|value|deep|state) )-?\\d");

  /** For a step that is a number, what comes before the number, as in {@code [id=}. Else null. */
  static @Nullable String numberedAs(String step) {
    if (step.charAt(0) != '[' && step.charAt(0) != '<') {
      return null;
    }
    Matcher numbered = NUMBERED.matcher(step);
    return numbered.lookingAt() ? numbered.group(1) : null;
  }

  /**
   * How well a step names its target. A path costs the sum of its steps, and the gaps are wide
   * enough that no number of better steps outweighs a worse one in practice.
   */
  enum Rank {
    /** A name given to {@code Permanent}. */
    GIVEN(0),
    MODULE(1),
    /** Where the value was made: its first store, or one under the name of its local. */
    HOME(2),
    /** The top-level local in which it was made. */
    FILE_LOCAL(100),
    /** The local in which it was made, as a function keeps it. */
    LOCAL(200),
    /** The first store of a value that was made in a local of another name, or a nameless table. */
    FIRST_STORE(20_000),
    ALIAS(10_000_000),
    /** A place in a list, or a key or an id that is a number which the scripts worked out. */
    POSITION(10_000_000_000L),
    /** Followed, but never recorded: the place of a list item that has a name too, for one. */
    SPARE(Long.MAX_VALUE);

    final long cost;

    Rank(long cost) {
      this.cost = cost;
    }
  }

  boolean isPosition() {
    return rank == Rank.POSITION || rank == Rank.SPARE;
  }
}
