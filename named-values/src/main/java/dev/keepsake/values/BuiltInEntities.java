package dev.keepsake.values;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An entity system for games that have none. Its synced entities appear on every peer with the same
 * id, name, parent and owner, and have no owner again when theirs leaves. While another peer owns
 * one, this peer cannot move, unsync or destroy it.
 *
 * <p>Ids count up from a point that each process draws at random, so they do not recur in a later
 * run, on a peer or in another player's save: two runs of 10,000 entities each overlap about once
 * in four billion. They stay below 10<sup>14</sup>, so Lua holds and prints them exactly.
 */
public interface BuiltInEntities {
  /** Makes an entity that only this peer has, under a parent or under none. */
  Entity spawn(String name, @Nullable Entity parent);

  /** Spawns a synced entity that has no owner yet. */
  Entity spawnSynced(String name);

  /** Moves an entity under another, which must not be one of its descendants, or under none. */
  void setParent(Entity entity, @Nullable Entity parent);

  /** Makes an entity appear on every peer, or takes it from the others. */
  void setSynced(Entity entity, boolean synced);

  /** Makes this peer the owner. If two peers do so at once, all come to agree on one of them. */
  void takeOwnership(Entity entity);

  /** Destroys an entity, if it still exists, and its descendants, bar those that a peer owns. */
  void destroy(Entity entity);

  /**
   * Adds a component to any entity, built-in or not. The fields of an {@code Audio} component are
   * checked, and make its {@link Voice}; those of any other type are only kept.
   */
  Component addComponent(Entity entity, String type, Map<String, ?> fields);

  /** The entity's components, oldest first. */
  List<Component> components(Entity entity);

  /** A part of an entity, which ends when it is removed or when the entity goes. */
  interface Component {
    /** The entity that it was added to. */
    Entity entity();

    /** The type that it was added with, such as {@code Audio}. */
    String type();

    /** The fields that it was added with. */
    Map<String, Object> fields();

    /** The voice of an {@code Audio} component, or null for any other type. */
    @Nullable Voice voice();

    /** The subscriptions that end with this component. */
    SubscriptionGroup subscriptions();

    /** Whether it is still on its entity. */
    boolean valid();

    /** Removes it, if it is still there. */
    void remove();
  }
}
