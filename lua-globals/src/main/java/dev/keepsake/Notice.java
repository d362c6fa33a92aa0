package dev.keepsake;

/**
 * Something that the game should hear of, though no call failed. It arrives on the game's thread.
 */
public record Notice(Kind kind, String message) {
  /** What a notice is about. */
  public enum Kind {
    /** A likely mistake, such as an undeclared global. */
    WARNING,
    /** A message handler or another callback raised. The others still ran. */
    CALLBACK_FAILED,
    /** A background save did not reach its slot. */
    SAVE_FAILED
  }
}
