package dev.keepsake.values.internal;

import dev.keepsake.values.Engine;
import dev.keepsake.values.NamedValues;
import dev.keepsake.values.net.Channel;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the store in step with the peers on one channel. It runs only while a frame ends, and calls
 * the channel only while the store is unlocked.
 */
final class Replicator {
  private static final System.Logger LOG = System.getLogger(NamedValues.class.getName());

  // How far each change advances an entity's version. When peers change it at the same time, the
  // larger step wins: destroying or unsyncing it beats taking it over, which beats moving it.
  private static final long CLAIM_STEP = 1 << 10;
  private static final long WITHDRAW_STEP = 1 << 20;

  final Channel channel;
  private final Store store;
  private final ReplicationMemory memory;
  private final Inbound inbound;
  private final Mirror mirror;
  private final Map<Long, Outbox> peers = new LinkedHashMap<>();
  private final Map<Long, String> expelled = new LinkedHashMap<>();
  private double now;

  Replicator(Store store, Channel channel) {
    this.store = store;
    this.channel = channel;
    this.memory = new ReplicationMemory(store);
    this.inbound = new Inbound(store, memory, peers.values());
    this.mirror = new Mirror(store, memory);
  }

  void endFrame(double seconds) {
    now += seconds;
    List<Runnable> arrivals = poll();
    store.lock.run(
        () -> {
          // What this peer did gets its version before it meets what the others did.
          noteEntityEvents();
          noteEdits();
          arrivals.forEach(Runnable::run);
          noteEntityEvents();
          for (Outbox outbox : List.copyOf(peers.values())) {
            outbox.repeatAsked();
            if (outbox.overflows()) {
              expel(outbox.peer, "it has fallen too far behind");
            }
          }
          store.peers = peers.size();
          store.publish();
        });
    mirror.endComponents();
    expelled.forEach(
        (peer, reason) -> {
          LOG.log(Level.WARNING, "Dropped peer " + peer + ": " + reason + ".");
          guarded(() -> channel.disconnect(peer));
        });
    expelled.clear();
    peers.values().forEach(outbox -> guarded(() -> outbox.flush(channel, now)));
  }

  void stop() {
    store.lock.run(
        () -> {
          List.copyOf(peers.keySet()).forEach(this::leave);
          store.events.clear();
          store.peers = 0;
        });
  }

  /** Reads the channel, and returns what is to be done about it under the lock. */
  private List<Runnable> poll() {
    List<Runnable> arrivals = new ArrayList<>();
    Channel.Receiver receiver =
        new Channel.Receiver() {
          @Override
          public void joined(long peer) {
            arrivals.add(() -> join(peer));
          }

          @Override
          public void received(long peer, byte[] message) {
            Wire.Batch batch = WireValues.parse(message);
            arrivals.add(() -> receive(peer, batch));
          }

          @Override
          public void left(long peer) {
            arrivals.add(() -> leave(peer));
          }
        };
    guarded(() -> channel.poll(receiver));
    return arrivals;
  }

  private void join(long peer) {
    Outbox outbox = new Outbox(store, memory, peer);
    peers.put(peer, outbox);
    store.nodes.values().forEach(outbox::offerAll);
  }

  private void leave(long peer) {
    if (peers.remove(peer) != null) {
      Engine.Owner gone = new Engine.Owner.Peer(peer);
      for (StoreEntity node : store.nodes.values()) {
        if (node.builtIn && node.owner.equals(gone)) {
          store.setOwner(node, Engine.Owner.NOBODY);
        } else if (node.owner.equals(Engine.Owner.NOBODY)) {
          // Its last writes may have reached only some of the peers.
          store.note(node, Store.Event.HANDED_OVER);
        }
      }
    }
  }

  private void expel(long peer, String reason) {
    leave(peer);
    expelled.put(peer, reason);
  }

  private void receive(long peer, Wire.@Nullable Batch batch) {
    Outbox sender = peers.get(peer);
    if (sender == null) {
      return;
    }
    if (batch == null) {
      store.dropped++;
      expel(peer, "it sent a message that is malformed or too large");
      return;
    }
    batch.getEntitiesList().forEach(state -> mirror.apply(peer, state));
    // Before the values, which a new entity would otherwise offer back to where they came from.
    noteEntityEvents();
    batch.getUpdatesList().forEach(update -> inbound.apply(sender, update));
    batch.getAsksList().forEach(ask -> inbound.answer(sender, ask));
    batch.getRepeatList().forEach(sender::askedToRepeat);
  }

  private void noteEdits() {
    for (Slot slot = store.firstTouched; slot != null; slot = slot.next) {
      if (slot.edited && slot.node.synced && (slot.rate > 0 || slot.lostRate > 0)) {
        memory.advance(slot);
        for (Outbox outbox : peers.values()) {
          outbox.offer(Key.of(slot), slot.rate > 0 ? slot.rate : slot.lostRate, slot.freed);
        }
      } else if (slot.edited && slot.stamp != null) {
        memory.advance(slot);
      }
    }
  }

  private void noteEntityEvents() {
    store.events.forEach(this::note);
    store.events.clear();
  }

  private void note(StoreEntity node, Set<Store.Event> events) {
    long id = node.id();
    boolean withdrawn = events.contains(Store.Event.WITHDRAWN);
    boolean claimed = events.contains(Store.Event.CLAIMED);
    if (claimed || events.contains(Store.Event.EDITED)) {
      Stamp last = node.stamp == null ? memory.entityVersion(id) : node.stamp;
      memory.setEntityVersion(id, last.after(withdrawn ? WITHDRAW_STEP : claimed ? CLAIM_STEP : 1));
      peers.values().forEach(outbox -> outbox.offerEntity(id));
    }
    if (withdrawn) {
      memory.miss(id);
    }
    if (node.synced && events.contains(Store.Event.HANDED_OVER)) {
      boolean missed = memory.takeMiss(id);
      for (Outbox outbox : peers.values()) {
        outbox.offerAll(node);
        if (missed) {
          outbox.askToRepeat(id);
        }
      }
    }
  }

  private static void guarded(Runnable channelCall) {
    try {
      channelCall.run();
    } catch (RuntimeException e) {
      LOG.log(Level.WARNING, "The replication channel failed.", e);
    }
  }
}
