package dev.keepsake;

import org.jspecify.annotations.Nullable;

/**
 * A call failed. The message says what, where, and what to do, and is fit to show as it is. When a
 * file or a store is at fault, the cause is a {@link dev.keepsake.format.SaveException}.
 */
public final class KeepsakeException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public KeepsakeException(String message) {
    super(message);
  }

  public KeepsakeException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
