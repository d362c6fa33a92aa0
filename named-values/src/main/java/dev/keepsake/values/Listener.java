package dev.keepsake.values;

import org.jspecify.annotations.Nullable;

/**
 * The subscriptions of one thread or Lua VM. The end of a frame queues a call for each value that
 * changed in it, and {@link #deliver} makes the calls. Subscriptions outlast a change of mode.
 *
 * <p>A listener that falls more than 65,536 calls behind hears only the newest state of each value.
 */
public interface Listener extends AutoCloseable {
  /**
   * Subscribes to one value, or to all of the entity's values if {@code name} is null. When the
   * entity goes, the subscription hears that its values went, and ends.
   */
  Subscription subscribe(Entity entity, @Nullable String name, Callback callback);

  /** Subscribes to every value of every entity. */
  Subscription onAnyChange(Callback callback);

  /**
   * Closes the gap between listing values and subscribing, in which another thread could end a
   * frame. Call it before listing: an {@link #onAnyChange} made before the next {@link #deliver}
   * then also hears what has changed since.
   */
  void bookmark();

  /**
   * Makes the queued calls on this thread. A callback that throws is logged and stops no other.
   * Does nothing when called from one of this listener's callbacks.
   */
  void deliver();

  /** Ends all of its subscriptions. */
  @Override
  void close();

  /** Hears that a value changed in a frame, even if it then changed back. */
  @FunctionalInterface
  interface Callback {
    /** Receives the value as it stood when the frame ended, or null if it went. */
    void changed(@Nullable Object value, String name, long entityId);
  }

  /** A callback's connection to the store. */
  interface Subscription {
    /** Whether it has not ended. */
    boolean connected();

    /** Ends it, along with any calls that are queued for it. May be called again. */
    void disconnect();
  }
}
