package dev.keepsake.values.internal;

import dev.keepsake.values.Engine;
import dev.keepsake.values.net.Channel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * What one peer has yet to be told. It holds names and not values, so however slow the peer is, it
 * holds each name once and sends only the newest value.
 */
final class Outbox {
  /**
   * A message takes no more items once it has this many bytes. Even if its last item is the largest
   * value, it is still within the channel's limit.
   */
  private static final int BATCH_BYTES = 32 * 1024;

  /** More than an item's ids, version and framing take. */
  private static final int ITEM_BYTES = 64;

  /** Absorbs rounding, so that three frames of 1/60 s are one period at 20 Hz. */
  private static final double ROUNDING = 1e-9;

  /** A name that is waiting to be sent, or was sent less than one period ago. */
  private static final class Turn {
    final Key key;
    final long order;
    double lastSent = Double.NEGATIVE_INFINITY;
    double period;
    boolean waiting;
    boolean freed;

    Turn(Key key, long order) {
      this.key = key;
      this.order = order;
    }

    void pace(double rate) {
      if (rate > 0) {
        // A rate so small that its period overflows must still let the first value through.
        period = Math.min(1 / rate, Double.MAX_VALUE);
      }
    }

    double due() {
      return lastSent + period;
    }
  }

  final long peer;
  private final Store store;
  private final ReplicationMemory memory;
  private final Engine.Owner asOwner;
  private final Map<Key, Turn> turns = new HashMap<>();
  private final TreeSet<Turn> byDue =
      new TreeSet<>(Comparator.comparingDouble(Turn::due).thenComparingLong(turn -> turn.order));
  private final Set<Long> entities = new LinkedHashSet<>();
  private final Set<Long> repeatsToAsk = new LinkedHashSet<>();
  private final Set<StoreEntity> repeatsAsked = new LinkedHashSet<>();
  private long nextOrder;
  private int largestStore;

  Outbox(Store store, ReplicationMemory memory, long peer) {
    this.store = store;
    this.memory = memory;
    this.peer = peer;
    this.asOwner = new Engine.Owner.Peer(peer);
    this.largestStore = store.names + store.nodes.size();
  }

  boolean owns(StoreEntity node) {
    return node.owner.equals(asOwner);
  }

  /** Has a value sent when its rate allows, or asked for if this peer is the entity's owner. */
  void offer(Key key, double rate, boolean freed) {
    Turn turn = turns.computeIfAbsent(key, k -> new Turn(k, nextOrder++));
    byDue.remove(turn);
    turn.pace(rate);
    turn.waiting = true;
    turn.freed |= freed;
    byDue.add(turn);
  }

  void offer(Key key) {
    Slot slot = store.slot(key);
    offer(key, slot == null ? 0 : slot.rate, false);
  }

  void offerEntity(long id) {
    entities.add(id);
  }

  /** Offers an entity, if it is synced, with every value that has a rate. */
  void offerAll(StoreEntity node) {
    if (!node.synced || !(node.writable() || owns(node))) {
      return;
    }
    if (node.builtIn) {
      offerEntity(node.id());
    }
    for (Slot slot : node.slots.values()) {
      if (slot.rate > 0 && (slot.present || slot.stamp != null)) {
        offer(Key.of(slot), slot.rate, false);
      }
    }
  }

  void askToRepeat(long entity) {
    repeatsToAsk.add(entity);
  }

  /**
   * Notes that the peer wants an entity's values again. They are offered once in this frame,
   * however often it asks.
   */
  void askedToRepeat(long entity) {
    StoreEntity node = store.nodes.get(entity);
    if (node != null) {
      repeatsAsked.add(node);
    }
  }

  void repeatAsked() {
    repeatsAsked.forEach(this::offerAll);
    repeatsAsked.clear();
  }

  /** Whether it holds far more than the store ever did, which takes a stalled or hostile peer. */
  boolean overflows() {
    largestStore = Math.max(largestStore, store.names + store.nodes.size());
    int limit = 2 * largestStore + 65_536;
    if (size() <= limit) {
      return false;
    }
    turns.values().removeIf(turn -> isObsolete(turn) && byDue.remove(turn));
    return size() > limit / 4 * 3;
  }

  /** Sends what is due, until the channel refuses. The store's lock must not be held. */
  void flush(Channel channel, double now) {
    while (!entities.isEmpty()
        || !repeatsToAsk.isEmpty()
        || (!byDue.isEmpty() && byDue.first().due() <= now + ROUNDING)) {
      Parcel parcel = new Parcel();
      store.lock.run(() -> parcel.fill(now));
      byte[] message = parcel.batch.build().toByteArray();
      if (message.length > 0 && !channel.send(peer, message)) {
        return;
      }
      store.lock.run(() -> parcel.commit(now));
    }
  }

  private int size() {
    return turns.size() + entities.size() + repeatsToAsk.size();
  }

  private boolean isObsolete(Turn turn) {
    return turn.waiting
        ? !store.nodes.containsKey(turn.key.entity())
        : store.slot(turn.key) == null;
  }

  /** One message. Nothing leaves the outbox until the channel has taken it. */
  private final class Parcel {
    final Wire.Batch.Builder batch = Wire.Batch.newBuilder();
    private final List<Long> entitiesTaken = new ArrayList<>();
    private final List<Turn> used = new ArrayList<>();
    private final List<Turn> unused = new ArrayList<>();
    private int bytes;

    void fill(double now) {
      for (Iterator<Long> ids = entities.iterator(); ids.hasNext() && hasRoom(); ) {
        long id = ids.next();
        entitiesTaken.add(id);
        addEntity(id);
      }
      for (Iterator<Long> ids = repeatsToAsk.iterator(); ids.hasNext() && hasRoom(); ) {
        batch.addRepeat(ids.next());
      }
      for (Turn turn : byDue) {
        if (turn.due() > now + ROUNDING || !hasRoom()) {
          break;
        }
        (turn.waiting && addValue(turn) ? used : unused).add(turn);
      }
    }

    void commit(double now) {
      store.sent += batch.getUpdatesCount();
      entitiesTaken.forEach(entities::remove);
      batch.getRepeatList().forEach(repeatsToAsk::remove);
      for (Turn turn : unused) {
        byDue.remove(turn);
        turns.remove(turn.key);
      }
      for (Turn turn : used) {
        byDue.remove(turn);
        // The name may have gained its rate while it waited.
        Slot slot = store.slot(turn.key);
        turn.pace(slot == null ? 0 : slot.rate);
        turn.lastSent = now;
        turn.waiting = false;
        turn.freed = false;
        byDue.add(turn);
      }
    }

    private boolean hasRoom() {
      bytes += ITEM_BYTES;
      return bytes < BATCH_BYTES;
    }

    private void addEntity(long id) {
      StoreEntity node = store.nodes.get(id);
      Wire.EntityState.Builder state = Wire.EntityState.newBuilder().setId(id);
      if (node == null || !node.synced) {
        state.setGone(true);
      } else if (node.writable()) {
        if (node.stamp == null) {
          node.stamp = memory.entityVersion(id).after(1);
        }
        state.setName(node.name()).setOwned(node.owner.equals(Engine.Owner.THIS_PEER));
        StoreEntity parent = node.parent;
        if (parent != null) {
          state.setParent(parent.id());
        } else if (node.awaitedParent != null) {
          state.setParent(node.awaitedParent);
        }
        bytes += 3 * node.name().length();
      } else {
        return;
      }
      batch.addEntities(state.setVersion(memory.entityVersion(id).toWire()));
    }

    private boolean addValue(Turn turn) {
      Key key = turn.key;
      StoreEntity node = store.nodes.get(key.entity());
      if (node == null || !node.synced || !(node.writable() || owns(node))) {
        return false;
      }
      bytes += 3 * key.name().length();
      if (owns(node)) {
        batch.addAsks(Wire.Ask.newBuilder().setEntity(key.entity()).setName(key.name()));
        return true;
      }
      Wire.Update.Builder update =
          Wire.Update.newBuilder()
              .setEntity(key.entity())
              .setName(key.name())
              .setVersion(memory.version(key).toWire())
              .setFreed(turn.freed);
      Slot slot = store.slot(key);
      if (slot != null && slot.rate > 0) {
        WireValues.setValue(update.setRate(slot.rate), slot.value());
        bytes += 3 * slot.text.length();
      }
      batch.addUpdates(update);
      return true;
    }
  }
}
