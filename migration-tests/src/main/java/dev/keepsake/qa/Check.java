package dev.keepsake.qa;

/** What the kit checks, in the order of a report. */
public enum Check {
  /** The scripts start, play can be saved, each save loads, and the expectations then hold. */
  LOADS("Loads"),
  /** No action and no handler raises after a load. */
  PLAYS_ON("Plays on"),
  /** Each saved key is taken by a variable, read by a fixup, or allowed to be discarded. */
  NOTHING_LOST("Nothing lost"),
  /** Loaded values have the types and fields that the new scripts give them. */
  SHAPE("Shape"),
  /** A definition that play left alone does not come back as a copy. */
  STILL_LINKED("Still linked"),
  /** A second save and load, right after the first, changes nothing. */
  STABLE("Stable"),
  /** A loaded game plays on as it would have with no save and load. */
  SAME_FUTURE("Same future"),
  /** What play changes is saved, excluded, rebuilt by a load, or a cache. */
  FORGOTTEN_STATE("Forgotten state");

  private final String title;

  Check(String title) {
    this.title = title;
  }

  /** As a report shows it, such as {@code Plays on}. */
  public String title() {
    return title;
  }
}
