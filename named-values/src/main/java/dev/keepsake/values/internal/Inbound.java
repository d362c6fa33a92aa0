package dev.keepsake.values.internal;

import dev.keepsake.values.Engine;
import dev.keepsake.values.NamedValues;
import dev.keepsake.values.Writer;
import java.util.Collection;

/** Applies the values that peers send. The store's lock must be held. */
final class Inbound {
  private static final long MAX_REMOTE_BYTES = 64L << 20;
  private static final int SLOT_BYTES = 256;

  private final Store store;
  private final ReplicationMemory memory;
  private final Collection<Outbox> peers;

  Inbound(Store store, ReplicationMemory memory, Collection<Outbox> peers) {
    this.peers = peers;
    this.store = store;
    this.memory = memory;
  }

  void apply(Outbox sender, Wire.Update update) {
    Key key = new Key(update.getEntity(), update.getName());
    StoreEntity node = store.nodes.get(key.entity());
    if (node == null || !node.synced || !(sender.owns(node) || isUnowned(node))) {
      // It may be right, and only ahead of the news about the entity.
      memory.miss(key.entity());
      store.dropped++;
      return;
    }
    Stamp theirs = Stamp.of(update.getVersion());
    Stamp ours = memory.version(key);
    Slot slot = store.slot(key);
    if (sender.owns(node) || theirs.beats(ours)) {
      double rate = slot == null ? 0 : slot.rate;
      if (!write(node, update)) {
        store.dropped++;
        return;
      }
      // A version never goes back, or an overruled write that is still on its way would win.
      memory.setVersion(key, ours.beats(theirs) ? ours.overruled() : theirs);
      if (isUnowned(node) && rate > 0 && WireValues.value(update) == null) {
        // This peer may have given the value to one that joined too late to hear of its removal.
        peers.stream()
            .filter(peer -> peer != sender)
            .forEach(peer -> peer.offer(key, rate, update.getFreed()));
      }
    } else if (ours.beats(theirs)) {
      // The sender may turn out to be the owner, whose word counts whatever its version.
      memory.miss(key.entity());
      if (slot == null || slot.rate > 0 || !slot.present) {
        sender.offer(key);
      }
    }
    store.received++;
  }

  void answer(Outbox sender, Wire.Ask ask) {
    StoreEntity node = store.nodes.get(ask.getEntity());
    if (node != null && node.synced && node.writable()) {
      sender.offer(new Key(ask.getEntity(), ask.getName()));
    } else {
      memory.miss(ask.getEntity());
    }
  }

  private static boolean isUnowned(StoreEntity node) {
    return node.owner.equals(Engine.Owner.NOBODY);
  }

  /** Returns false, having changed nothing, if it breaks a declaration or a limit. */
  private boolean write(StoreEntity node, Wire.Update update) {
    Object value = WireValues.value(update);
    Slot slot = node.slots.get(update.getName());
    if (value == null) {
      if (slot != null && update.getFreed()) {
        slot.free();
      } else if (slot != null) {
        slot.empty();
      }
      return true;
    }
    boolean inUse = slot != null && slot.kind != null;
    boolean otherKind = slot != null && inUse && slot.kind != Checks.kindOf(value);
    int bytes =
        SLOT_BYTES + 2 * (update.getName().length() + (value instanceof String s ? s.length() : 0));
    if ((slot != null && otherKind && slot.declared == Slot.Declared.HERE && !update.getFreed())
        || store.remoteBytes + bytes - (slot == null ? 0 : slot.remoteBytes) > MAX_REMOTE_BYTES
        || (!inUse && store.names >= NamedValues.MAX_VALUES)) {
      return false;
    }
    slot = node.slot("set", update.getName());
    if (otherKind) {
      slot.free();
    }
    // A name that this peer used first keeps its own rate, or its lack of one.
    if (slot.kind == null || slot.declared == Slot.Declared.BY_PEER) {
      slot.declared = Slot.Declared.BY_PEER;
      slot.rate = update.getRate();
    }
    slot.write(value, Writer.REMOTE);
    slot.chargeRemote(bytes);
    return true;
  }
}
