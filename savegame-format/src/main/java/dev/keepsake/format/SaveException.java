package dev.keepsake.format;

import org.jspecify.annotations.Nullable;

/** A save could not be read or stored. The message says what is wrong, then what to do. */
public final class SaveException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** What kind of thing went wrong, for a game that words its own messages. */
  public enum Reason {
    /** There is no such save. */
    MISSING,
    /** The bytes are not a Keepsake save at all. */
    FOREIGN,
    /** The save is cut short, or has changed since it was written. */
    DAMAGED,
    /** A later release, of Keepsake or of the game, wrote the save. */
    TOO_NEW,
    /** The save is past a {@link SaveLimits limit}, or would not fit in the heap. */
    TOO_LARGE,
    /** Someone else saved to the slot since this program last saw it. */
    CONFLICT,
    /** A name, path or document that the caller gave is not acceptable. */
    INVALID,
    /** The disk or the database failed. */
    STORAGE
  }

  private final Reason reason;
  private final String problem;
  private final String remedy;

  /**
   * Makes an exception.
   *
   * @param problem a clause with no full stop, such as "the file is cut short"
   * @param remedy one or more sentences
   */
  public SaveException(Reason reason, String problem, String remedy, @Nullable Throwable cause) {
    super(problem + ".\n" + remedy, cause);
    this.reason = reason;
    this.problem = problem;
    this.remedy = remedy;
  }

  /** Makes one that has no cause. */
  public SaveException(Reason reason, String problem, String remedy) {
    this(reason, problem, remedy, null);
  }

  /** A save whose bytes are not what was written. */
  public static SaveException damaged(String what) {
    return new SaveException(
        Reason.DAMAGED, "the save is damaged: " + what, "Use a backup or another copy of it.");
  }

  /** Returns this problem as the cause of a failed action, such as {@code Cannot load "quick"}. */
  public SaveException during(String action) {
    return new SaveException(reason, action + ": " + problem, remedy, getCause());
  }

  /** What kind of thing went wrong. */
  public Reason reason() {
    return reason;
  }

  /** What is wrong, as a clause with no full stop. The message starts with it. */
  public String problem() {
    return problem;
  }

  /** What to do, in whole sentences. The message ends with it. */
  public String remedy() {
    return remedy;
  }
}
