package dev.keepsake.values.internal;

import dev.keepsake.values.Engine;
import dev.keepsake.values.Entity;
import dev.keepsake.values.Listener;
import dev.keepsake.values.NamedValueException;
import dev.keepsake.values.NamedValues;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * The entities, and what has happened to them in this frame. Its public methods take the lock, and
 * the others expect it to be held.
 */
public final class Store {
  /** What can happen to an entity that peers need to know. */
  enum Event {
    /** This peer moved it, synced it or unsynced it. */
    EDITED,
    /** This peer took it over. */
    CLAIMED,
    /** Who may write it has changed. */
    HANDED_OVER,
    /** It was synced, and then stopped being so or went. */
    WITHDRAWN
  }

  final StoreLock lock = new StoreLock();
  final Map<Long, StoreEntity> nodes = new LinkedHashMap<>();
  final Set<Mailbox.Connection> anySubscribers = new LinkedHashSet<>();
  final List<Mailbox> mailboxes = new CopyOnWriteArrayList<>();

  /** This frame's events, which are kept only while there is a channel. */
  final Map<StoreEntity, Set<Event>> events = new LinkedHashMap<>();

  /** Entities that went in this frame, and whose subscribers have yet to hear so. */
  private final List<StoreEntity> departed = new ArrayList<>();

  /** Mirrored entities by the id of a parent that is not here. */
  final Map<Long, Set<StoreEntity>> orphans = new HashMap<>();

  /** The head of the list of slots touched in this frame, linked through the slots. */
  @Nullable Slot firstTouched;

  boolean replicating;
  int names;
  int values;
  int holderCount;
  int subscriptions;
  int mirroredEntities;
  long remoteBytes;
  int peers;
  long sent;
  long received;
  long dropped;

  private final Map<String, Set<StoreEntity>> byName = new HashMap<>();
  private @Nullable Slot lastTouched;

  public Entity entity(long id) {
    StoreEntity node = lock.<@Nullable StoreEntity>get(() -> nodes.get(id));
    return node == null ? new StoreEntity(this, id, "", false) : node;
  }

  public Optional<Entity> find(String name) {
    return lock.get(
        () -> {
          Set<StoreEntity> named = byName.get(name);
          return named == null ? Optional.empty() : Optional.of(named.iterator().next());
        });
  }

  public List<Entity> holders() {
    return lock.get(
        () -> nodes.values().stream().filter(n -> n.values > 0).map(Entity.class::cast).toList());
  }

  public Listener newListener(@Nullable Executor executor) {
    Mailbox mailbox = new Mailbox(this, executor);
    mailboxes.add(mailbox);
    return mailbox;
  }

  public NamedValues.Stats stats() {
    return lock.get(
        () ->
            new NamedValues.Stats(
                holderCount,
                values,
                subscriptions,
                new NamedValues.Stats.Replication(sent, received, dropped, peers)));
  }

  StoreEntity own(Entity entity) {
    if (entity instanceof StoreEntity node && node.store == this) {
      return node;
    }
    throw new NamedValueException("Cannot use " + entity + ": it belongs to another store.");
  }

  StoreEntity living(String verb, Entity entity) {
    StoreEntity node = own(entity);
    if (!node.alive) {
      throw new NamedValueException(
          "Cannot " + verb + " " + node + ": the entity is dead. Check that it is valid first.");
    }
    return node;
  }

  @Nullable Slot slot(Key key) {
    StoreEntity node = nodes.get(key.entity());
    return node == null ? null : node.slots.get(key.name());
  }

  StoreEntity add(long id, String name, boolean builtIn) {
    String fault = nodes.containsKey(id) ? "its id is in use" : Checks.entityNameFault(name);
    if (fault != null) {
      throw new NamedValueException(
          "Cannot add " + Checks.quote(name) + " as entity " + id + ": " + fault + ".");
    }
    StoreEntity node = new StoreEntity(this, id, name, builtIn);
    node.alive = true;
    nodes.put(id, node);
    byName.computeIfAbsent(name, n -> new LinkedHashSet<>()).add(node);
    return node;
  }

  /** Removes one entity. The caller must end the components returned, once it has unlocked. */
  List<StoreComponent> remove(StoreEntity node) {
    if (!node.alive) {
      return List.of();
    }
    setSynced(node, false);
    node.alive = false;
    node.slots.values().forEach(Slot::free);
    link(node, null);
    node.children.forEach(child -> child.parent = null);
    node.children.clear();
    nodes.remove(node.id());
    removeFrom(byName, node.name(), node);
    mirroredEntities -= node.mirrored ? 1 : 0;
    if (!node.subscribers.isEmpty()) {
      departed.add(node);
    }
    List<StoreComponent> components = List.copyOf(node.components);
    node.components.clear();
    return components;
  }

  void setParent(StoreEntity node, @Nullable Entity parent) {
    StoreEntity target = parent == null ? null : living("put an entity under", parent);
    if (target != null && isWithin(target, node)) {
      throw new NamedValueException(
          "Cannot put " + node + " under " + target + ": it would be its own ancestor.");
    }
    link(node, target);
  }

  /** Whether {@code node} is {@code root} or one of its descendants. */
  private static boolean isWithin(StoreEntity node, StoreEntity root) {
    StoreEntity at = node;
    while (at != null && at != root && !root.children.isEmpty()) {
      at = at.parent;
    }
    return at == root;
  }

  void link(StoreEntity node, @Nullable StoreEntity parent) {
    StoreEntity old = node.parent;
    if (old != null) {
      old.children.remove(node);
    }
    if (node.awaitedParent != null) {
      removeFrom(orphans, node.awaitedParent, node);
      node.awaitedParent = null;
    }
    node.parent = parent;
    if (parent != null) {
      parent.children.add(node);
    }
  }

  void setSynced(StoreEntity node, boolean synced) {
    if (node.synced != synced) {
      node.synced = synced;
      note(node, synced ? Event.HANDED_OVER : Event.WITHDRAWN);
    }
  }

  void setOwner(StoreEntity node, Engine.Owner owner) {
    if (!node.owner.equals(owner)) {
      node.owner = owner;
      note(node, Event.HANDED_OVER);
    }
  }

  void note(StoreEntity node, Event event) {
    if (replicating && (node.synced || event == Event.WITHDRAWN || events.containsKey(node))) {
      events.computeIfAbsent(node, n -> EnumSet.noneOf(Event.class)).add(event);
    }
  }

  void enqueue(Slot slot) {
    slot.queued = true;
    if (lastTouched == null) {
      firstTouched = slot;
    } else {
      lastTouched.next = slot;
    }
    lastTouched = slot;
  }

  /** Queues the frame's changes for their subscribers, and starts a new frame. */
  void publish() {
    mailboxes.forEach(Mailbox::boundBacklog);
    boolean bookmarked = mailboxes.stream().anyMatch(Mailbox::bookmarked);
    Slot slot = firstTouched;
    firstTouched = null;
    lastTouched = null;
    while (slot != null) {
      if (slot.changed && (subscriptions > 0 || bookmarked)) {
        publish(slot, bookmarked);
      }
      Slot next = slot.next;
      slot.settle();
      slot = next;
    }
    for (StoreEntity node : departed) {
      node.subscribers.values().stream()
          .flatMap(Set::stream)
          .toList()
          .forEach(Mailbox.Connection::detach);
    }
    departed.clear();
  }

  private void publish(Slot slot, boolean bookmarked) {
    post(slot, slot.node.subscribers.get(slot.name));
    post(slot, slot.node.subscribers.get(Key.WHOLE_ENTITY));
    post(slot, anySubscribers);
    if (bookmarked) {
      mailboxes.forEach(mailbox -> mailbox.remember(slot));
    }
  }

  private static void post(Slot slot, @Nullable Set<Mailbox.Connection> subscribers) {
    if (subscribers != null && !subscribers.isEmpty()) {
      for (Mailbox.Connection subscriber : subscribers) {
        subscriber.post(Key.of(slot), slot.value());
      }
    }
  }

  static <K, V> void removeFrom(Map<K, Set<V>> groups, K key, V member) {
    Set<V> group = groups.get(key);
    if (group != null && group.remove(member) && group.isEmpty()) {
      groups.remove(key);
    }
  }
}
