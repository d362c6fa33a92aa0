package org.luaj.vm2;

import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * A wrong argument to a {@link Builtin}, which the message names as the script did.
 *
 * <p>Not part of LuaJ's API, nor of Keepsake's.
 */
@NullMarked
public final class ArgumentError extends LuaError {
  private static final long serialVersionUID = 1L;

  private final int position;
  private final String problem;
  private final transient @Nullable Builtin function;

  public ArgumentError(int position, String problem) {
    this(position, problem, null);
  }

  private ArgumentError(int position, String problem, @Nullable Builtin function) {
    super(text(position, function == null ? "?" : function.name(), problem));
    this.position = position;
    this.problem = problem;
    this.function = function;
  }

  /** Returns this error with the function that threw it filled in, unless it has one. */
  ArgumentError in(Builtin thrower) {
    return function == null ? new ArgumentError(position, problem, thrower) : this;
  }

  @Override
  String textAt(Frame caller, String message) {
    VariableName name = caller.callee == function ? VariableName.ofCallee(caller) : null;
    if (name == null) {
      return message;
    } else if (!name.kind().equals("method")) {
      return text(position, name.name(), problem);
    }
    return position == 1
        ? "calling '" + name.name() + "' on bad self (" + problem + ")"
        : text(position - 1, name.name(), problem);
  }

  private static String text(int position, String function, String problem) {
    return "bad argument #" + position + " to '" + function + "' (" + problem + ")";
  }
}
