package dev.keepsake.values.internal;

import dev.keepsake.values.Engine;
import dev.keepsake.values.Entity;
import dev.keepsake.values.NamedValueException;
import dev.keepsake.values.net.Channel;
import org.jspecify.annotations.Nullable;

/** What a game's reports do to the store. */
public final class StoreEngine implements Engine {
  private static final long ID_BOUND = 1L << 53;

  private final Store store;

  /** Lets one thread at a time end a frame, and guards the replicator. */
  private final Object frameLock = new Object();

  private @Nullable Replicator replicator;
  private volatile Mode mode = Mode.PLAY;

  public StoreEngine(Store store) {
    this.store = store;
  }

  @Override
  public Entity add(long id, String name) {
    if (id <= -ID_BOUND || id >= ID_BOUND) {
      throw new NamedValueException(
          "Cannot add %s as entity %s: a Lua number holds ids only below 2^53."
              .formatted(Checks.quote(name), id));
    }
    return store.lock.get(() -> store.add(id, name, false));
  }

  @Override
  public void remove(Entity entity) {
    store.lock.get(() -> store.remove(store.own(entity))).forEach(StoreComponent::remove);
  }

  @Override
  public void setParent(Entity entity, @Nullable Entity parent) {
    store.lock.run(() -> store.setParent(store.living("move", entity), parent));
  }

  @Override
  public void setSynced(Entity entity, boolean synced) {
    store.lock.run(() -> store.setSynced(store.living("sync", entity), synced));
  }

  @Override
  public void setOwner(Entity entity, Owner owner) {
    store.lock.run(() -> store.setOwner(store.living("set the owner of", entity), owner));
  }

  @Override
  public Mode mode() {
    return mode;
  }

  @Override
  public void setMode(Mode newMode) {
    store.lock.run(
        () -> {
          if (mode != newMode) {
            mode = newMode;
            store.nodes.values().forEach(node -> node.slots.values().forEach(Slot::empty));
          }
        });
  }

  @Override
  public void endFrame(double seconds) {
    if (!(seconds >= 0 && Double.isFinite(seconds))) {
      throw new NamedValueException(
          "Cannot end a frame of %s seconds: its length must be finite, and 0 or more."
              .formatted(Numbers.plain(seconds)));
    }
    synchronized (frameLock) {
      if (replicator == null) {
        store.lock.run(store::publish);
      } else {
        replicator.endFrame(seconds);
      }
    }
    store.mailboxes.forEach(Mailbox::schedule);
  }

  /** Replaces the channel. */
  public void replicate(@Nullable Channel channel) {
    synchronized (frameLock) {
      if (replicator != null) {
        if (replicator.channel == channel) {
          return;
        }
        replicator.stop();
      }
      replicator = channel == null ? null : new Replicator(store, channel);
      store.lock.run(() -> store.replicating = channel != null);
    }
  }
}
