package dev.keepsake.values.internal;

/** A value by its entity's id and its name, which outlasts the slot that holds it. */
record Key(long entity, String name) implements Comparable<Key> {
  /** Stands for the entity itself, since no value has an empty name. */
  static final String WHOLE_ENTITY = "";

  static Key of(Slot slot) {
    return new Key(slot.node.id(), slot.name);
  }

  /**
   * Keys are comparable so that a hash map stays fast even if a peer picks names whose hashes
   * collide.
   */
  @Override
  public int compareTo(Key other) {
    return entity == other.entity ? name.compareTo(other.name) : Long.compare(entity, other.entity);
  }
}
