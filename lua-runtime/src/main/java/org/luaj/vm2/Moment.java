package org.luaj.vm2;

import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * Every table as it was at one instant, for another thread to read while the game plays on.
 *
 * <p>Beginning a moment only raises a number. A table that has an older number, on its next write,
 * leaves its image here, takes the new number, and only then changes. A reader goes the other way:
 * it takes an image of the live table and then looks at the number. If that is still old, no write
 * had begun. If not, it uses the image that the table left.
 *
 * <p>A table does not know its game, so a moment covers the whole JVM. There is one at a time,
 * which bounds its cost to one copy of each table that is written while it lasts.
 *
 * <p>Not part of LuaJ's API, nor of Keepsake's.
 */
@NullMarked
public final class Moment implements AutoCloseable {
  /** The tables as they are whenever they are read, which only their own thread may do. */
  public static final Moment NOW = new Moment(0, () -> {});

  /** The latest moment's number. A game's thread sees its own in time, and needs no other. */
  static int latest;

  private static volatile @Nullable Moment open;

  private final int number;
  private final Runnable finish;
  private final List<TableImage> left = new ArrayList<>();

  private final Map<UpValue, LuaValue> locals = new IdentityHashMap<>();

  private final Map<LuaThread, CoroutineImage> coroutines = new IdentityHashMap<>();

  private final Map<LuaUserdata, @Nullable LuaValue> metatables = new IdentityHashMap<>();

  private Moment(int number, Runnable finish) {
    this.number = number;
    this.finish = finish;
  }

  /**
   * Begins a moment, or returns null while another lasts.
   *
   * @param finish returns once the reading is done and the moment closed. Any thread may call it
   */
  public static synchronized @Nullable Moment begin(Runnable finish) {
    if (open != null) {
      return null;
    }
    Moment moment = new Moment(latest + 1, finish);
    open = moment;
    latest = moment.number;
    return moment;
  }

  public static boolean isAnyOpen() {
    return open != null;
  }

  /** Makes the open moment, if there is one, let go of what the games have dropped. */
  static void finishOpen() {
    Moment moment = open;
    if (moment != null) {
      moment.finish.run();
    }
  }

  /** Brings a table up to date before a write. An open moment pins its storage. */
  static void beforeWrite(LuaTable table) {
    int now = latest;
    Moment moment = open;
    if (moment == null) {
      table.moment = now;
    } else if (table.moment != moment.number) {
      moment.keep(table);
    }
  }

  static void beforeWrite(UpValue local) {
    int now = latest;
    Moment moment = open;
    if (moment != null) {
      synchronized (moment) {
        moment.locals.putIfAbsent(local, local.getValue());
      }
    }
    local.moment = moment == null ? now : moment.number;
  }

  static void beforeWrite(LuaUserdata wrapper) {
    Moment moment = open;
    if (moment != null) {
      synchronized (moment) {
        if (!moment.metatables.containsKey(wrapper)) {
          moment.metatables.put(wrapper, wrapper.m_metatable);
        }
      }
    }
  }

  @Nullable LuaValue metatableOf(LuaUserdata wrapper) {
    if (this == NOW) {
      return wrapper.m_metatable;
    }
    synchronized (this) {
      return metatables.getOrDefault(wrapper, wrapper.m_metatable);
    }
  }

  /** Brings a coroutine up to date before it runs or is changed. */
  static void beforeChange(LuaThread thread) {
    if (thread.state.moment == latest) {
      return;
    }
    int now = latest;
    Moment moment = open;
    if (moment != null && thread.state.moment != moment.number) {
      synchronized (moment) {
        thread.calls().forEachCaptured(local -> moment.locals.putIfAbsent(local, local.getValue()));
        if (!thread.isMainThread()) {
          moment.coroutines.put(thread, CoroutineImage.of(thread));
        }
      }
    }
    thread.state.moment = moment == null ? now : moment.number;
  }

  public CoroutineImage look(LuaThread thread) {
    if (this == NOW) {
      return CoroutineImage.of(thread);
    }
    synchronized (this) {
      CoroutineImage left = coroutines.isEmpty() ? null : coroutines.get(thread);
      return left == null ? CoroutineImage.of(thread) : left;
    }
  }

  /**
   * Returns a key from which {@code next} goes on as it does from the given one, and which is in
   * the table even if that one has been removed.
   */
  public LuaValue keyToGoOnFrom(LuaTable table, LuaValue key) {
    synchronized (this) {
      return (isPast(table) ? leftBy(table) : new TableImage(table)).keyToGoOnFrom(key);
    }
  }

  /** Returns what a local held. */
  public LuaValue get(UpValue local) {
    if (this == NOW) {
      return local.getValue();
    }
    synchronized (this) {
      LuaValue left = locals.isEmpty() ? null : locals.get(local);
      return left == null ? local.getValue() : left;
    }
  }

  private synchronized void keep(LuaTable table) {
    left.add(new TableImage(table).strong());
    // The copy that follows can run out of memory, and the next write must then try it again.
    table.flags |= LuaTable.PINNED;
    table.placeInMoment = left.size() - 1;
    table.moment = number;
    VarHandle.storeStoreFence();
  }

  /** Whether the table has been written, so that what was just read from it cannot be trusted. */
  boolean isPast(LuaTable table) {
    VarHandle.loadLoadFence();
    return table.moment == number && this != NOW && table.placeInMoment >= 0;
  }

  private synchronized TableImage leftBy(LuaTable table) {
    int place = table.placeInMoment;
    if (place < left.size() && left.get(place).table() == table) {
      return left.get(place);
    }
    throw new IllegalStateException("Another thread wrote to a table that was being saved.");
  }

  /** Returns the table's image. It holds until this moment closes, or for NOW, the next write. */
  public TableImage look(LuaTable table) {
    TableImage live = new TableImage(table);
    TableImage image = isPast(table) ? leftBy(table) : live.strong();
    // A write to a weak table can let the collector take what the copy had yet to reach.
    return isPast(table) ? leftBy(table) : image;
  }

  /** Returns what the table has under a string key, and copies nothing even if it is weak. */
  public LuaValue get(LuaTable table, LuaString key) {
    TableImage live = new TableImage(table);
    LuaValue value = isPast(table) ? LuaValue.NIL : live.get(key);
    return isPast(table) ? leftBy(table).get(key) : value;
  }

  @Override
  public void close() {
    synchronized (Moment.class) {
      if (open == this) {
        open = null;
      }
    }
  }
}
