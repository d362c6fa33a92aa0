package org.luaj.vm2;

import java.util.function.Consumer;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * A function that this runtime's compiler made.
 *
 * <p>Not part of LuaJ's API, nor of Keepsake's.
 */
@NullMarked
public final class CompiledFunction extends Prototype {
  /** Whether it is the host's code, which no limit applies to. */
  private boolean isHosts;

  /**
   * The stranger that it is from, or null. A stranger is a mod: its code is always limited,
   * whatever the game allows its own scripts.
   */
  private @Nullable String stranger;

  /** The code that is shared by the closures which a load makes of this function. */
  @Nullable FunctionCode restored;

  /** Keepsake's record of the script file that it is from, which this module does not read. */
  public volatile @Nullable Object file;

  /** Likewise, the definition that is a closure of this function. */
  public volatile @Nullable Object definition;

  /** Visits a function and all those inside it. */
  public static void forEach(Prototype function, Consumer<CompiledFunction> visitor) {
    if (function instanceof CompiledFunction compiled) {
      visitor.accept(compiled);
      for (Prototype inner : function.p) {
        forEach(inner, visitor);
      }
    }
  }

  /** Marks a chunk that has just been compiled as the host's code, and returns it. */
  public static LuaValue trust(LuaValue chunk) {
    if (chunk instanceof LuaClosure closure) {
      forEach(closure.p, each -> each.isHosts = true);
    }
    return chunk;
  }

  /** Marks a chunk that has just been compiled as the code of a mod. */
  public static void distrust(Prototype chunk, String stranger) {
    forEach(chunk, each -> each.stranger = stranger);
  }

  /** The stranger that a function is from, or null. */
  public static @Nullable String strangerOf(Prototype function) {
    return function instanceof CompiledFunction compiled ? compiled.stranger : null;
  }

  static boolean isHosts(Prototype function) {
    return function instanceof CompiledFunction compiled && compiled.isHosts;
  }
}
