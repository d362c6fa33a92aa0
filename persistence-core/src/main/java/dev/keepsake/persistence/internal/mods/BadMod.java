package dev.keepsake.persistence.internal.mods;

import dev.keepsake.format.text.Literals;
import java.nio.file.Path;

/** Why a mod is left out. */
final class BadMod extends Exception {
  private static final long serialVersionUID = 1;

  /**
   * Makes an exception.
   *
   * @param problem a clause with no full stop
   * @param remedy one or more sentences
   */
  BadMod(String problem, String remedy) {
    super(Literals.printable(problem) + ".\n" + remedy);
  }

  private BadMod(String message) {
    super(message);
  }

  /** Returns this as the problem of a zip inside the mod. */
  BadMod inside(Path zip) {
    return new BadMod(Literals.printable(zip.toString()) + ": " + getMessage());
  }

  static BadMod unreadable(Exception e) {
    return new BadMod(
        "it cannot be read (" + e.getClass().getSimpleName() + ": " + e.getMessage() + ")",
        "Check its permissions, or install it again.");
  }

  /** Returns the whole message, for a mod that is known by its id or by its place. */
  String about(String mod) {
    return "Cannot load the mod " + Literals.printable(mod) + ": " + getMessage();
  }
}
