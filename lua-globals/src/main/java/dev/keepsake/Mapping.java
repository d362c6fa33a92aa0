package dev.keepsake;

import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Saves a class as fields that the game lists by hand. A load takes two steps, create and then
 * fill, so that objects can hold each other.
 */
public interface Mapping<T> {
  /** An object's saved fields. */
  interface Fields {
    /** Whether the save has this field, even if its value is null. */
    boolean has(String field);

    /** A field's value, which is null if null was saved. It fails the load if the save lacks it. */
    <V> V get(String field, Class<V> type);

    /**
     * A field's value, or {@code otherwise} if the save lacks it. The load's report then says so.
     */
    <V> V get(String field, Class<V> type, V otherwise);
  }

  /** Gives each field's name and value: anything that a field of a savable class may hold. */
  void save(T object, BiConsumer<String, @Nullable Object> field);

  /**
   * Makes an object, and leaves the running game alone. Read here only what its constructor needs,
   * and before anything else: in a cycle, {@code get} may end the call, which is then made again.
   */
  T create(Fields saved);

  /**
   * Replaces what the object holds with the rest. It may be called more than once for an object.
   */
  default void fill(T object, Fields saved) {}
}
