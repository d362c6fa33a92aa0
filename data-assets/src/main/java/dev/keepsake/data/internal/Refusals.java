package dev.keepsake.data.internal;

import dev.keepsake.data.DataException;
import dev.keepsake.data.DataException.Reason;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.stream.Stream;

/** Makes the exceptions that several classes throw. */
public final class Refusals {
  private Refusals() {}

  public static DataException invalid(String message) {
    return new DataException(Reason.INVALID, message);
  }

  static DataException missing(String message) {
    return new DataException(Reason.MISSING, "AES6004: " + message);
  }

  static DataException readOnly(String message) {
    return new DataException(Reason.READ_ONLY, message);
  }

  static DataException conflict(String file) {
    return new DataException(
        Reason.CONFLICT, file + " has changed since it was read. Reload, then try again.");
  }

  static DataException io(String action, IOException cause) {
    DataException e = new DataException(Reason.IO, "Cannot " + action + ": " + why(cause) + ".");
    e.initCause(cause);
    return e;
  }

  /** The commonest failures carry nothing but a path as their message. */
  static String why(IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return "it does not exist";
    }
    return cause instanceof AccessDeniedException
        ? "access is denied"
        : String.valueOf(cause.getMessage());
  }

  /** Lists the choices for a message, or the first of them if there are many. */
  static String choices(Stream<String> names) {
    List<String> first = names.limit(21).toList();
    if (first.size() > 20) {
      return String.join(", ", first.subList(0, 20)) + ", ...";
    }
    return first.isEmpty() ? "none" : String.join(", ", first);
  }
}
