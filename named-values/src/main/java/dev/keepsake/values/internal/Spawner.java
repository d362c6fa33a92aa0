package dev.keepsake.values.internal;

import dev.keepsake.values.BuiltInEntities;
import dev.keepsake.values.Engine;
import dev.keepsake.values.Entity;
import dev.keepsake.values.NamedValueException;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The built-in entity system. */
public final class Spawner implements BuiltInEntities {
  /** Above the ids that an engine which counts from zero will reach. */
  static final long FIRST_ID = 1L << 32;

  /** Lua prints 14 digits. */
  static final long ID_BOUND = 100_000_000_000_000L;

  /** A class of its own, so that only a game that spawns waits for the random source to start. */
  private static final class Ids {
    static final AtomicLong NEXT =
        new AtomicLong(new SecureRandom().nextLong(FIRST_ID, ID_BOUND / 10 * 9));
  }

  private final Store store;

  public Spawner(Store store) {
    this.store = store;
  }

  @Override
  public Entity spawn(String name, @Nullable Entity parent) {
    return store.lock.get(
        () -> {
          StoreEntity under = parent == null ? null : store.living("put an entity under", parent);
          long id = Ids.NEXT.getAndIncrement();
          while (store.nodes.containsKey(id)) {
            id = Ids.NEXT.getAndIncrement();
          }
          StoreEntity node = store.add(id, name, true);
          store.link(node, under);
          return node;
        });
  }

  @Override
  public Entity spawnSynced(String name) {
    Entity entity = spawn(name, null);
    setSynced(entity, true);
    return entity;
  }

  @Override
  public void setParent(Entity entity, @Nullable Entity parent) {
    store.lock.run(
        () -> {
          StoreEntity node = editable("move", entity);
          store.setParent(node, parent);
          store.note(node, Store.Event.EDITED);
        });
  }

  @Override
  public void setSynced(Entity entity, boolean synced) {
    store.lock.run(
        () -> {
          if (builtIn("sync", entity).synced != synced) {
            StoreEntity node = editable("stop syncing", entity);
            store.setSynced(node, synced);
            store.note(node, Store.Event.EDITED);
          }
        });
  }

  @Override
  public void takeOwnership(Entity entity) {
    store.lock.run(
        () -> {
          StoreEntity node = builtIn("take ownership of", entity);
          if (!node.owner.equals(Engine.Owner.THIS_PEER)) {
            store.setOwner(node, Engine.Owner.THIS_PEER);
            store.note(node, Store.Event.CLAIMED);
          }
        });
  }

  @Override
  public void destroy(Entity entity) {
    List<StoreComponent> ended = new ArrayList<>();
    store.lock.run(
        () -> {
          if (store.own(entity).alive) {
            for (StoreEntity node : family(editable("destroy", entity), StoreEntity::writable)) {
              store.note(node, Store.Event.EDITED);
              ended.addAll(store.remove(node));
            }
          }
        });
    ended.forEach(StoreComponent::remove);
  }

  @Override
  public Component addComponent(Entity entity, String type, Map<String, ?> fields) {
    StoreComponent part = new StoreComponent(store.own(entity), type, fields);
    store.lock.run(() -> store.living("add " + type + " to", entity).components.add(part));
    return part;
  }

  @Override
  public List<Component> components(Entity entity) {
    return store.lock.get(() -> List.copyOf(store.own(entity).components));
  }

  /** An entity and the built-in descendants that are reached through children that pass a test. */
  static List<StoreEntity> family(StoreEntity root, Predicate<StoreEntity> included) {
    List<StoreEntity> family = new ArrayList<>(List.of(root));
    for (int i = 0; i < family.size(); i++) {
      for (StoreEntity child : family.get(i).children) {
        if (child.builtIn && included.test(child)) {
          family.add(child);
        }
      }
    }
    return family;
  }

  private StoreEntity builtIn(String verb, Entity entity) {
    StoreEntity node = store.living(verb, entity);
    if (!node.builtIn) {
      throw new NamedValueException(
          "Cannot " + verb + " " + node + ": it belongs to the game's own entity system.");
    }
    return node;
  }

  private StoreEntity editable(String verb, Entity entity) {
    StoreEntity node = builtIn(verb, entity);
    if (!node.writable()) {
      throw new NamedValueException(
          "Cannot " + verb + " " + node + ": another peer owns it. Take ownership first.");
    }
    return node;
  }
}
