package dev.keepsake.qa.internal.play;

/** A game's scripts raised, or had to be stopped. */
public final class Trouble extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String during;
  private final boolean stopped;

  Trouble(String during, String message, boolean stopped) {
    // An address would make two runs with one seed differ.
    super(
        message.replaceAll("\\b(table|function|userdata|thread): (0x)?\\p{XDigit}{6,}", "$1"),
        null,
        false,
        false);
    this.during = during;
    this.stopped = stopped;
  }

  /** What was running, such as "the action build". */
  public String during() {
    return during;
  }

  /** Whether the script would not end. Playing it again costs as much again. */
  public boolean stopped() {
    return stopped;
  }

  public String text() {
    return String.valueOf(getMessage());
  }
}
