package dev.keepsake.values;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** What a name holds. It keeps the kind of its first value until it is removed. */
public enum Kind {
  /** Read as a {@link Double}. */
  NUMBER,
  /** Read as a {@link Boolean}. */
  BOOLEAN,
  /** Read as a {@link String}. */
  STRING,
  /** Read as a {@link Vector}. */
  VECTOR;

  /** The kind that scripts call by this word, if there is one. */
  public static Optional<Kind> named(String word) {
    return Arrays.stream(values()).filter(kind -> kind.toString().equals(word)).findFirst();
  }

  /** The word that scripts use, such as {@code number}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
