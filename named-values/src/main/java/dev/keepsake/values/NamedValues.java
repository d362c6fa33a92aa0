package dev.keepsake.values;

import dev.keepsake.values.internal.Spawner;
import dev.keepsake.values.internal.Store;
import dev.keepsake.values.internal.StoreEngine;
import dev.keepsake.values.net.Channel;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * A store of named values, which any number of threads and Lua VMs can share.
 *
 * <pre>{@code
 * NamedValues values = new NamedValues();
 * Entity car = values.builtIn().spawn("car", null);
 * Handle.OfNumber rpm = car.numberHandle("engine.rpm");
 * values.newListener(Runnable::run).subscribe(car, "engine.rpm", (value, name, id) -> show(value));
 *
 * rpm.set(3200);
 * values.engine().endFrame(1 / 60.0);
 * }</pre>
 */
public final class NamedValues {
  /** The most characters in the name of a value or of an entity. */
  public static final int MAX_NAME_LENGTH = 256;

  /** The most characters in a string value. */
  public static final int MAX_STRING_LENGTH = 65_536;

  /** The most names in use in one store, over all of its entities. */
  public static final int MAX_VALUES = 1_000_000;

  /** The highest replication rate, in Hz. */
  public static final int MAX_RATE = 60;

  private final Store store = new Store();
  private final StoreEngine engine = new StoreEngine(store);
  private final BuiltInEntities builtIn = new Spawner(store);

  /** Where the game reports its entities, its mode and the end of each frame. */
  public Engine engine() {
    return engine;
  }

  /** Where a game with no entity system of its own makes entities. */
  public BuiltInEntities builtIn() {
    return builtIn;
  }

  /**
   * The entity with this id, or a dead one that carries the id if there is none. A dead one does
   * not come alive if the game adds the id later: ask again.
   */
  public Entity entity(long id) {
    return store.entity(id);
  }

  /** The oldest living entity with this name. */
  public Optional<Entity> find(String name) {
    return store.find(name);
  }

  /** The entities that hold a value, oldest first. */
  public List<Entity> entities() {
    return store.holders();
  }

  /** Makes a listener whose thread calls {@link Listener#deliver} once a frame. */
  public Listener newListener() {
    return store.newListener(null);
  }

  /**
   * Makes a listener whose deliveries are handed to an executor at the end of a frame. With {@code
   * Runnable::run} they happen inside {@link Engine#endFrame}.
   */
  public Listener newListener(Executor executor) {
    return store.newListener(executor);
  }

  /**
   * Replicates over this channel from the next frame on, or over none. The peers of an earlier
   * channel count as having left. The caller still closes its channels.
   *
   * <p>A write to a value that another peer owns stands here only until the owner's value comes
   * back. Peers can make this store hold at most 100,000 entities and 64 MiB of values.
   */
  public void replicate(@Nullable Channel channel) {
    engine.replicate(channel);
  }

  /** How much the store holds now, and how much it has replicated. */
  public Stats stats() {
    return store.stats();
  }

  /**
   * Counts at one moment.
   *
   * @param entities those that hold a value
   */
  public record Stats(int entities, int values, int subscriptions, Replication replication) {
    /**
     * Values and removals since the store was made.
     *
     * @param sent counted once for each peer that it went to
     * @param received those that arrived from a peer that may write them
     * @param dropped those that were refused, and messages that made no sense
     * @param peers how many are connected now
     */
    public record Replication(long sent, long received, long dropped, int peers) {}
  }
}
