package dev.keepsake.internal.definitions;

/**
 * One step from a definition to another.
 *
 * @param field whether the step is to a table's entry, as opposed to a metatable or a kept local
 */
record Edge(String step, Definition target, Rank rank, boolean field) {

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
    /** The local in which it was made, as a function keeps it. */
    LOCAL(200),
    /** The first store of a value that was made in a local of another name, or a nameless table. */
    FIRST_STORE(20_000),
    ALIAS(10_000_000),
    /** A bare place in a list. */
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
