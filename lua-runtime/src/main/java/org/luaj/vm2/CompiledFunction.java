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
  boolean isHosts;

  /** If it is a stranger's code, which no permission applies to, whose. */
  @Nullable String stranger;

  /** What the closures of it that a load makes have in common. */
  @Nullable FunctionCode restored;

  /** Whatever knows the script file that it is from. */
  public volatile @Nullable Object file;

  /** Whatever knows a closure of it by name. */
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

  /** Makes a chunk that has just been compiled the host's. */
  public static LuaValue trust(LuaValue chunk) {
    if (chunk instanceof LuaClosure closure) {
      forEach(closure.p, each -> each.isHosts = true);
    }
    return chunk;
  }

  /** Makes a chunk that has just been compiled a stranger's. */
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
