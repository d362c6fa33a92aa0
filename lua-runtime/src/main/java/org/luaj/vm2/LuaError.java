package org.luaj.vm2;

import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** A Lua error. It gains the script's file and line when it first passes a Lua function. */
@SuppressWarnings("OverrideThrowableToString") // LuaJ's callers read the position from getMessage.
@NullMarked
public class LuaError extends RuntimeException {
  private static final long serialVersionUID = 2L;

  /** 0 if the message needs no position. */
  protected int level;

  /** Where it was raised, once that is known. */
  protected @Nullable String fileline;

  protected @Nullable Throwable cause;

  private @Nullable String text;
  private transient @Nullable LuaValue object;

  /** The innermost Lua call at the time of the error. */
  transient @Nullable Frame frame;

  /** Passes a Java failure on to Lua, under its own message. */
  public LuaError(Throwable cause) {
    this(textOf(cause), 1);
    this.cause = cause;
    if (cause instanceof LuaError inner) {
      level = inner.level;
      fileline = inner.fileline;
      object = inner.object;
      frame = inner.frame;
    }
  }

  public LuaError(@Nullable String message) {
    this(message, 1);
  }

  /** Makes an error that has no position if {@code level} is 0. */
  public LuaError(@Nullable String message, int level) {
    super(message);
    this.text = message;
    this.level = level;
  }

  /** Makes an error that {@code pcall} gives back as this very value. */
  public LuaError(LuaValue value) {
    this(value.isstring() ? value.tojstring() : null, 0);
    this.object = value;
  }

  private static String textOf(Throwable cause) {
    if (cause instanceof StackOverflowError) {
      return "stack overflow";
    } else if (cause instanceof OutOfMemoryError) {
      return "not enough memory";
    }
    // The message of a failed lookup is a bare name.
    return cause.getMessage() == null || cause instanceof ReflectiveOperationException
        ? cause.toString()
        : cause.getMessage();
  }

  /** Records where the error arose, unless that is known already. */
  final void locate(@Nullable Frame innermost) {
    if (fileline == null && innermost != null && innermost.written() != null) {
      frame = innermost;
      fileline = innermost.place();
      if (level > 0 && text != null) {
        text = fileline + ": " + (innermost.closure.code.isGlue ? text : textAt(innermost, text));
      }
    }
  }

  /** The places of the calls that were in progress, the innermost first. */
  public final Stream<String> places() {
    return Stream.iterate(frame, Objects::nonNull, each -> each.caller)
        .filter(each -> !each.closure.code.isGlue)
        .map(Frame::place);
  }

  /** Lets a subclass word the message for the call that failed. */
  String textAt(Frame unusedCaller, String message) {
    return message;
  }

  @Override
  public @Nullable String getMessage() {
    if (text != null || object == null) {
      return text;
    }
    return (fileline == null ? "" : fileline + ": ")
        + "(error object is a "
        + object.typename()
        + " value)";
  }

  /** The value that {@code pcall} gives, or null if there is no message. */
  public @Nullable LuaValue getMessageObject() {
    return object != null || text == null ? object : LuaValue.valueOf(text);
  }

  /** The value that {@code pcall} gives. */
  public final LuaValue value() {
    return Frame.plain(getMessageObject());
  }

  @Override
  public synchronized @Nullable Throwable getCause() {
    return cause != null ? cause : super.getCause();
  }

  @Override
  public synchronized Throwable initCause(@Nullable Throwable reason) {
    cause = reason;
    return this;
  }
}
