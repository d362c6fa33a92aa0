package dev.keepsake.values;

/**
 * One name on one entity, looked up once, for engine systems that write every tick. Writes are by
 * {@link Writer#ENGINE} and allocate nothing. A handle outlasts a removal of its name and a change
 * of mode. Once its entity is gone, reads find no value and writes throw.
 *
 * <p>Writing a name of another kind, or reading a value of another kind, throws {@link
 * NamedValueException}.
 */
public interface Handle {
  /** Whether a value stands. */
  boolean isPresent();

  /** A handle on a number. */
  interface OfNumber extends Handle {
    void set(double value);

    /** The value, or the fallback if none stands. */
    double orElse(double fallback);
  }

  /** A handle on a boolean. */
  interface OfBoolean extends Handle {
    void set(boolean value);

    /** The value, or the fallback if none stands. */
    boolean orElse(boolean fallback);
  }

  /** A handle on a string. */
  interface OfString extends Handle {
    void set(String value);

    /** The value, or the fallback if none stands. */
    String orElse(String fallback);
  }

  /** A handle on a vector. */
  interface OfVector extends Handle {
    void set(double x, double y, double z);

    /** Copies x, y and z into {@code out}, or returns false and leaves it if there is no value. */
    boolean read(double[] out);
  }
}
