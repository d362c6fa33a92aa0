package dev.keepsake.values.internal;

import dev.keepsake.values.Entity;
import dev.keepsake.values.Listener;
import dev.keepsake.values.NamedValueException;
import dev.keepsake.values.NamedValues;
import java.lang.System.Logger.Level;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A listener: its subscriptions, and the calls that wait for its thread. */
final class Mailbox implements Listener {
  private static final System.Logger LOG = System.getLogger(NamedValues.class.getName());
  private static final int MERGE_AT = 65_536;

  /** Enough to hear that every value of a full store went, and that as many came. */
  private static final int MAX_BACKLOG = 2 * NamedValues.MAX_VALUES;

  private record Call(Connection to, Key key, @Nullable Object value) {}

  private final Store store;
  private final @Nullable Executor executor;
  private final Set<Connection> connections = new HashSet<>();
  private final Deque<Call> calls = new ArrayDeque<>();
  private final AtomicBoolean delivering = new AtomicBoolean();
  private @Nullable Map<Key, @Nullable Object> sinceBookmark;
  private int mergeAt = MERGE_AT;
  private long lost;
  private boolean scheduled;
  private boolean closed;

  Mailbox(Store store, @Nullable Executor executor) {
    this.store = store;
    this.executor = executor;
  }

  @Override
  public Subscription subscribe(Entity entity, @Nullable String name, Callback callback) {
    return store.lock.get(
        () -> {
          StoreEntity node =
              name == null ? store.living("subscribe to", entity) : store.own(entity);
          if (name != null) {
            node.checkName("subscribe to", name);
          }
          return connect(node, name == null ? Key.WHOLE_ENTITY : name, callback);
        });
  }

  @Override
  public Subscription onAnyChange(Callback callback) {
    return store.lock.get(
        () -> {
          Connection connection = connect(null, Key.WHOLE_ENTITY, callback);
          if (sinceBookmark != null) {
            sinceBookmark.forEach(connection::post);
          }
          return connection;
        });
  }

  @Override
  public void bookmark() {
    store.lock.run(
        () -> sinceBookmark = sinceBookmark == null ? new LinkedHashMap<>() : sinceBookmark);
  }

  @Override
  public void deliver() {
    if (!delivering.compareAndSet(false, true)) {
      return;
    }
    try {
      long overflow = store.lock.get(this::startDelivery);
      if (overflow > 0) {
        LOG.log(Level.WARNING, "A listener fell so far behind that it lost {0} changes.", overflow);
      }
      // Calls that are queued meanwhile wait, or a callback that ends frames would never return.
      for (int left = store.lock.get(calls::size); left > 0; left--) {
        Call call = store.lock.<@Nullable Call>get(calls::poll);
        if (call != null && !call.to.cancelled) {
          make(call);
        }
      }
    } finally {
      delivering.set(false);
    }
  }

  @Override
  public void close() {
    store.mailboxes.remove(this);
    store.lock.run(
        () -> {
          closed = true;
          List.copyOf(connections).forEach(Connection::detach);
          calls.clear();
        });
  }

  /** Hands a delivery to the executor if one is needed. The lock must not be held. */
  void schedule() {
    if (executor == null || !store.lock.get(this::claimSchedule)) {
      return;
    }
    try {
      executor.execute(
          () -> {
            store.lock.run(() -> scheduled = false);
            deliver();
          });
    } catch (RuntimeException e) {
      store.lock.run(() -> scheduled = false);
      LOG.log(Level.WARNING, "A listener's executor refused a delivery. Close the listener.", e);
    }
  }

  boolean bookmarked() {
    return sinceBookmark != null;
  }

  void remember(Slot slot) {
    if (sinceBookmark != null) {
      sinceBookmark.put(Key.of(slot), slot.value());
    }
  }

  /** Keeps a thread that has stopped delivering from filling the memory. */
  void boundBacklog() {
    if (sinceBookmark != null && sinceBookmark.size() > MAX_BACKLOG) {
      sinceBookmark = null;
    }
    if (calls.size() <= mergeAt) {
      return;
    }
    Map<Call, Call> newest = new LinkedHashMap<>();
    for (Call call : calls) {
      if (!call.to.cancelled) {
        newest.put(new Call(call.to, call.key, null), call);
      }
    }
    int excess = Math.max(0, newest.size() - MAX_BACKLOG);
    lost += excess;
    calls.clear();
    newest.values().stream().skip(excess).forEach(calls::add);
    mergeAt = Math.max(MERGE_AT, 2 * calls.size());
  }

  private boolean claimSchedule() {
    boolean needed = !scheduled && (!calls.isEmpty() || sinceBookmark != null);
    scheduled |= needed;
    return needed;
  }

  private long startDelivery() {
    long overflow = lost;
    lost = 0;
    sinceBookmark = null;
    mergeAt = MERGE_AT;
    return overflow;
  }

  private void make(Call call) {
    try {
      call.to.callback.changed(call.value, call.key.name(), call.key.entity());
    } catch (RuntimeException | StackOverflowError | AssertionError e) {
      String value = Checks.quote(call.key.name()) + " on " + store.entity(call.key.entity());
      LOG.log(Level.WARNING, "A subscriber to " + value + " failed.", e);
    }
  }

  private Connection connect(@Nullable StoreEntity node, String name, Callback callback) {
    if (closed) {
      throw new NamedValueException("Cannot subscribe: the listener is closed.");
    }
    Connection connection = new Connection(node, name, callback);
    if (node == null) {
      store.anySubscribers.add(connection);
    } else {
      node.subscribers.computeIfAbsent(name, n -> new LinkedHashSet<>()).add(connection);
    }
    connections.add(connection);
    store.subscriptions++;
    return connection;
  }

  /** A subscription to one name, to a whole entity or, without a node, to everything. */
  final class Connection implements Subscription {
    private final @Nullable StoreEntity node;
    private final String name;
    private final Callback callback;
    private volatile boolean cancelled;

    private Connection(@Nullable StoreEntity node, String name, Callback callback) {
      this.node = node;
      this.name = name;
      this.callback = callback;
    }

    @Override
    public boolean connected() {
      return store.lock.get(() -> connections.contains(this));
    }

    @Override
    public void disconnect() {
      cancelled = true;
      store.lock.run(this::detach);
    }

    void post(Key key, @Nullable Object value) {
      calls.add(new Call(this, key, value));
    }

    /** Stops new calls, and leaves those that are queued. */
    void detach() {
      if (connections.remove(this)) {
        store.subscriptions--;
        if (node == null) {
          store.anySubscribers.remove(this);
        } else {
          Store.removeFrom(node.subscribers, name, this);
        }
      }
    }
  }
}
