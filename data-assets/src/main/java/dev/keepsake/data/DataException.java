package dev.keepsake.data;

import java.util.List;
import java.util.stream.Collectors;

/** A refused read, declaration or change. The message is written for the person who caused it. */
public final class DataException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Why the request was refused, for callers that answer each cause differently. */
  public enum Reason {
    /** No such asset or row, or an empty reference. The message starts with {@code AES6004}. */
    MISSING,
    /** A bad value, declaration or file. */
    INVALID,
    /** The change is not allowed in the present mode, or the field is not live. */
    READ_ONLY,
    /** The file is no longer the one that the edit was made for. */
    CONFLICT,
    /** A file could not be read or written. */
    IO
  }

  private final Reason reason;
  private final transient List<Problem> problems;

  /** A refusal that has no place in a file. */
  public DataException(Reason reason, String message) {
    super(message);
    this.reason = reason;
    this.problems = List.of();
  }

  /** A refusal caused by problems in files, which the message lists below its headline. */
  public DataException(String headline, List<Problem> problems) {
    super(problems.stream().map(p -> "\n" + p).collect(Collectors.joining("", headline, "")));
    this.reason = Reason.INVALID;
    this.problems = List.copyOf(problems);
  }

  /** Returns why the request was refused. */
  public Reason reason() {
    return reason;
  }

  /** Returns the problems that the message lists, if it lists any. */
  public List<Problem> problems() {
    return problems;
  }
}
