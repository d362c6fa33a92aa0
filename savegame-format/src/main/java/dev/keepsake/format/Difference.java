package dev.keepsake.format;

/**
 * One way in which the states of two saves differ. Its texts are safe to print.
 *
 * @param path such as {@code Colonists[3].bag}, or a name in brackets such as {@code (map)}
 * @param before what the first save has there
 * @param after what the second has
 */
public record Difference(Kind kind, String path, String before, String after) {
  /** What differs. */
  public enum Kind {
    /** Both saves have a value there, and it is not the same. */
    CHANGED,
    /** Only the second save has a value there. */
    ADDED,
    /** Only the first save has a value there. */
    REMOVED,
    /** Two places hold one table or userdata in one save, and not in the other. */
    SHARING,
    /** The order of {@code pairs}. */
    KEY_ORDER,
    /** The same entries, with another {@code #}. */
    LENGTH,
    /** Which of the scripts' definitions a table is, if any. */
    DEFINITION,
    /** How long a variable lives. */
    LIFETIME,
    /** Which map is running. */
    MAP,
    /** What {@code math.random} will give next. */
    RANDOM_STATE,
    /** A fixup that only one save has had. */
    FIXUP,
    /** A mod that only one save lists, or that they list in different versions. */
    MOD,
    /** A section of the game's Java-side state. */
    SECTION
  }

  @Override
  public String toString() {
    return path + ": " + before + " -> " + after;
  }
}
