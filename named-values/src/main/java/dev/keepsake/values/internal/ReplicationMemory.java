package dev.keepsake.values.internal;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** What replication must remember about things that are not in the store, in bounded memory. */
final class ReplicationMemory {
  private static final int LIMIT = 65_536;

  private final Store store;

  /** The versions of recent removals, which a slower and older message must not undo. */
  private final Map<Key, Stamp> removals = new LinkedHashMap<>();

  private final Set<Long> missed = new HashSet<>();
  private boolean missedTooMany;

  ReplicationMemory(Store store) {
    this.store = store;
  }

  /** The version of a value. One that is only a default loses to any write. */
  Stamp version(Key key) {
    Slot slot = store.slot(key);
    if (slot != null && slot.stamp == null && slot.rate > 0 && !removals.containsKey(key)) {
      boolean written = slot.present && slot.revision != slot.defaultRevision;
      slot.stamp = slot.present ? Stamp.NONE.after(written ? 1 : 0) : Stamp.NONE;
    }
    return slot == null || slot.stamp == null ? removals.getOrDefault(key, Stamp.NONE) : slot.stamp;
  }

  /** Records that this peer changed a value. */
  void advance(Slot slot) {
    Key key = Key.of(slot);
    if (slot.stamp != null || slot.rate == 0 || removals.containsKey(key)) {
      setVersion(key, version(key).after(1));
    }
  }

  void setVersion(Key key, Stamp stamp) {
    Slot slot = store.slot(key);
    if (slot != null && slot.rate > 0) {
      slot.stamp = stamp;
      removals.remove(key);
      return;
    }
    if (slot != null) {
      slot.stamp = null;
    }
    // A later owner may have refused this removal, and no slot is left here to ask about.
    miss(key.entity());
    removals.put(key, stamp);
    if (removals.size() > LIMIT) {
      removals.remove(removals.keySet().iterator().next());
    }
  }

  Stamp entityVersion(long id) {
    StoreEntity node = store.nodes.get(id);
    return node == null || node.stamp == null ? version(new Key(id, Key.WHOLE_ENTITY)) : node.stamp;
  }

  void setEntityVersion(long id, Stamp stamp) {
    StoreEntity node = store.nodes.get(id);
    if (node == null) {
      setVersion(new Key(id, Key.WHOLE_ENTITY), stamp);
    } else {
      node.stamp = stamp;
    }
  }

  /** Records that this peer may lack something that was sent about an entity. */
  void miss(long entity) {
    missedTooMany |= missed.size() >= LIMIT;
    if (!missedTooMany) {
      missed.add(entity);
    }
  }

  /** Whether peers must be asked to repeat themselves, now that the entity's writer is known. */
  boolean takeMiss(long entity) {
    return missed.remove(entity) || missedTooMany;
  }
}
