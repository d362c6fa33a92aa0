package dev.keepsake.values;

import java.util.Locale;

/** Who last changed a value. */
public enum Writer {
  /** A Lua script. */
  SCRIPT,
  /** The game's Java code. */
  ENGINE,
  /** Another peer. */
  REMOTE;

  /** The word that scripts see, such as {@code script}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
