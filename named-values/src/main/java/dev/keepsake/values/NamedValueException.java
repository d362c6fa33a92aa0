package dev.keepsake.values;

/** A call was refused, and changed nothing. The message names the value and gives a remedy. */
public final class NamedValueException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public NamedValueException(String message) {
    super(message);
  }

  public NamedValueException(String message, Throwable cause) {
    super(message, cause);
  }
}
