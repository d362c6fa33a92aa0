package org.luaj.vm2;

import org.jspecify.annotations.NullMarked;

/** A script used up the steps that {@link Vm#limitSteps} gave it. No Lua code can catch this. */
@NullMarked
public final class ScriptStoppedError extends Error {
  private static final long serialVersionUID = 1L;

  /** Makes the error for a script that was at {@code place}, a file and line. */
  public ScriptStoppedError(String place) {
    super(place + ": the script was stopped because it ran too long. Look for an endless loop.");
  }
}
