package dev.keepsake.qa.internal.unsaved;

import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/**
 * A slot outside the saved state that no longer holds what the scripts left in it.
 *
 * @param id the same for this slot in every instance of the game
 * @param owner the global, local or definition that it is, or is inside
 * @param path from the owner's name
 * @param value the same for values that are alike in two instances
 * @param comparable false if its key or its value is a table that has no like in another instance
 * @param parent the change that put this slot's table there, if play made that table
 */
record Change(
    String id,
    Owner owner,
    String path,
    Location slot,
    String value,
    boolean comparable,
    @Nullable Change parent) {
  /** What kind of thing was changed. */
  enum Kind {
    GLOBAL,
    LOCAL,
    DEFINITION
  }

  /**
   * Something that the scripts made while loading.
   *
   * @param source the name of a global, or a definition's table
   * @param remedy the lines that would settle it
   */
  record Owner(Kind kind, String name, LuaValue source, String remedy) {}
}
