package dev.keepsake.values;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An entity and its named values. One object stands for an entity for as long as it lives. After
 * that it is dead for good: reads find nothing, and writes throw {@link NamedValueException}.
 *
 * <p>Values are read as {@link Double}, {@link Boolean}, {@link String} or {@link Vector}. Every
 * reader sees a write at once; subscribers and peers hear of it when the frame ends.
 */
public interface Entity {
  /** What scripts, subscribers and peers know it by. */
  long id();

  /** Its name, which is empty for an id that {@link NamedValues#entity} did not find. */
  String name();

  /** Whether it still exists. */
  boolean valid();

  /** The entity that it {@linkplain #inherited(String) inherits} values from, or null. */
  @Nullable Entity parent();

  /** Whether the peers have it too, so that its values can replicate. */
  boolean synced();

  /** Whose writes to it reach the other peers. */
  Engine.Owner owner();

  /** Stores a number. Allocates nothing once the name is in use. */
  void set(String name, double value, Writer writer);

  /** Stores a boolean. Allocates nothing once the name is in use. */
  void set(String name, boolean value, Writer writer);

  /** Stores any {@link Number}, a boolean, a string or a vector. Null removes the name. */
  void set(String name, @Nullable Object value, Writer writer);

  /** Removes the value, frees the name for any kind and drops its declaration. */
  void remove(String name);

  /**
   * Fixes a name's kind and its rate, in place of any earlier declaration. Both outlast a change of
   * mode. The default does not: it is written once, now.
   *
   * @param kind null takes the kind of the default, or else the kind that the name has
   * @param defaultValue written unless a value stands
   * @param rate how often a second the value may be sent to peers, above 0 and up to {@link
   *     NamedValues#MAX_RATE}; null keeps it off the network
   */
  void declare(
      String name,
      @Nullable Kind kind,
      @Nullable Object defaultValue,
      @Nullable Double rate,
      Writer writer);

  /** The value on this entity itself, or null if none stands. */
  @Nullable Object get(String name);

  /** An immutable copy of the values that stand, by name. */
  Map<String, Object> list();

  /** An immutable account of every name that holds a value or is declared. */
  Map<String, Description> describe();

  /** The value on this entity, or else on its nearest ancestor that holds the name. */
  @Nullable Object inherited(String name);

  /**
   * Finds the value as {@link #inherited(String)} does, without allocating.
   *
   * @param out its first three elements receive a vector's components, or three times a number, or
   *     three times 1 or 0 for a boolean; a string leaves them alone
   * @return the kind found, or null
   */
  @Nullable Kind inherited(String name, double[] out);

  /** A {@link Handle} for writing and reading a number of this name quickly. */
  Handle.OfNumber numberHandle(String name);

  /** A {@link Handle} for writing and reading a boolean of this name quickly. */
  Handle.OfBoolean booleanHandle(String name);

  /** A {@link Handle} for writing and reading a string of this name quickly. */
  Handle.OfString stringHandle(String name);

  /** A {@link Handle} for writing and reading a vector of this name quickly. */
  Handle.OfVector vectorHandle(String name);

  /**
   * The state of one name.
   *
   * @param value null for a declared name that holds none
   * @param writer null when there is no value
   * @param revision how often the value has changed since the name was last free
   * @param replicate the rate in Hz, or null
   */
  record Description(
      @Nullable Object value,
      Kind type,
      @Nullable Writer writer,
      long revision,
      @Nullable Double replicate) {}
}
