package dev.keepsake.values.internal;

import dev.keepsake.values.Engine;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Applies what peers say about built-in entities. */
final class Mirror {
  private static final int MAX_ENTITIES = 100_000;

  /**
   * How many ancestors are looked at to rule out a cycle. An entity that would lie deeper gets no
   * parent, so a peer cannot make the check slow.
   */
  private static final int MAX_DEPTH = 1_000;

  private final Store store;
  private final ReplicationMemory memory;
  private final List<StoreComponent> ended = new ArrayList<>();

  Mirror(Store store, ReplicationMemory memory) {
    this.store = store;
    this.memory = memory;
  }

  /** The store's lock must be held. */
  void apply(long peer, Wire.EntityState state) {
    long id = state.getId();
    StoreEntity node = store.nodes.get(id);
    boolean refused =
        node == null
            ? !state.getGone() && store.mirroredEntities >= MAX_ENTITIES
            : !node.builtIn || !node.synced;
    if (refused) {
      store.dropped++;
      return;
    }
    Stamp theirs = Stamp.of(state.getVersion());
    Stamp ours = memory.entityVersion(id);
    // An owner that comes back after losing its connection repeats the version that it left with.
    boolean reclaims =
        node != null
            && theirs.equals(ours)
            && state.getOwned()
            && node.owner.equals(Engine.Owner.NOBODY);
    if (!theirs.beats(ours) && !reclaims) {
      return;
    }
    if (!state.getGone()) {
      update(node == null ? create(state) : node, peer, state);
    } else if (node != null) {
      // Its synced descendants have messages of their own.
      Spawner.family(node, child -> !child.synced).forEach(n -> ended.addAll(store.remove(n)));
    }
    memory.setEntityVersion(id, theirs);
  }

  /** Ends the components of the entities that peers destroyed. The lock must not be held. */
  void endComponents() {
    ended.forEach(StoreComponent::remove);
    ended.clear();
  }

  private StoreEntity create(Wire.EntityState state) {
    StoreEntity node = store.add(state.getId(), state.getName(), true);
    node.mirrored = true;
    store.mirroredEntities++;
    store.setSynced(node, true);
    for (StoreEntity child : List.copyOf(store.orphans.getOrDefault(node.id(), Set.of()))) {
      link(child, node);
    }
    return node;
  }

  private void update(StoreEntity node, long peer, Wire.EntityState state) {
    node.owner = state.getOwned() ? new Engine.Owner.Peer(peer) : Engine.Owner.NOBODY;
    // Even under the same owner: another may have had it in between.
    store.note(node, Store.Event.HANDED_OVER);
    StoreEntity parent = state.hasParent() ? store.nodes.get(state.getParent()) : null;
    if (parent != null && (parent.synced || parent == node.parent)) {
      link(node, parent);
      return;
    }
    store.link(node, null);
    if (state.hasParent()) {
      node.awaitedParent = state.getParent();
      store.orphans.computeIfAbsent(state.getParent(), id -> new LinkedHashSet<>()).add(node);
    }
  }

  private void link(StoreEntity node, StoreEntity parent) {
    StoreEntity at = parent;
    for (int depth = 0; at != null && at != node && depth < MAX_DEPTH; depth++) {
      at = at.parent;
    }
    store.link(node, at == null ? parent : null);
  }
}
