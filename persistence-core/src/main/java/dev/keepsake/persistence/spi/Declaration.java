package dev.keepsake.persistence.spi;

import dev.keepsake.persistence.Lifetime;
import org.jspecify.annotations.Nullable;

/**
 * A declared variable.
 *
 * @param initial the value it starts as, a table to copy, or a function to call
 * @param place where it was declared, as {@code file:line}
 */
public record Declaration<V>(
    String name, Lifetime lifetime, V initial, @Nullable V metatable, String place) {
  /** The place of a variable that no script declared. */
  public static final String FROM_JAVA = "a call from Java";
}
