package org.luaj.vm2;

import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * A game's tables as they were at one instant, for another thread to read while it plays on.
 *
 * <p>Beginning a moment only raises a number. A table that has an older number, on its next write,
 * leaves a copy here, takes the new number, and only then changes. A reader goes the other way: it
 * copies the live table and then looks at the number. If that is still old, no write had begun. If
 * not, it uses the copy that the table left.
 *
 * <p>The table keeps its own storage. Giving an old table a young array would cost G1 more than the
 * copy does. A large table is the exception: it leaves its storage and takes the copy, so a reader
 * needs none.
 *
 * <p>A table does not know its game, so the numbers are the whole JVM's. A game's scripts leave
 * copies in that game's moment alone. Any other writer leaves one in each moment that is open.
 *
 * <p>Not part of LuaJ's API, nor of Keepsake's.
 */
@NullMarked
public final class Moment implements AutoCloseable {
  /** The tables as they are whenever they are read, which only their own thread may do. */
  public static final Moment NOW = new Moment(null, 0, () -> {});

  /**
   * The latest moment's number. It need not be volatile: a game's thread begins its own moments,
   * and may miss those of other games.
   */
  static int latest;

  private static final List<Moment> OPEN = new CopyOnWriteArrayList<>();

  private final @Nullable VmState game;
  private final int number;
  private final Runnable finish;
  private final LeftImages leftByScripts = new LeftImages();

  /** The copies left by Java code. Any thread adds to these, under this moment's lock. */
  private final LeftImages leftByOthers = new LeftImages();

  private final Map<UpValue, LuaValue> locals = new IdentityHashMap<>();
  private final Map<LuaThread, CoroutineImage> coroutines = new IdentityHashMap<>();
  private final Map<LuaUserdata, @Nullable LuaValue> metatables = new IdentityHashMap<>();

  /** The tables whose own storage {@link #look} has handed out. Only the reader uses this. */
  private final List<LuaTable> borrowed = new ArrayList<>();

  private Moment(@Nullable VmState game, int number, Runnable finish) {
    this.game = game;
    this.number = number;
    this.finish = finish;
  }

  /**
   * Begins a game's moment, once its last one has finished.
   *
   * @param finish returns once the reading is done and the moment closed. Any thread may call it
   */
  public static Moment begin(VmState game, Runnable finish) {
    game.finishMoment();
    Moment moment;
    synchronized (Moment.class) {
      moment = new Moment(game, latest + 1, finish);
      OPEN.add(moment);
      latest = moment.number;
    }
    game.moment = moment;
    // The calls that are running write to their registers with no barrier.
    for (LuaThread in = game.globals.running; in != null; in = in.state.resumer) {
      beforeChange(in);
    }
    return moment;
  }

  /** Returns once the reading is done and this moment closed. */
  void finish() {
    finish.run();
  }

  /** Finishes every game's moment, so that no copy keeps alive what a game has dropped. */
  static void finishOpen() {
    OPEN.forEach(Moment::finish);
  }

  /** Whether something that has this number was made or written after the moment began. */
  private boolean precedes(int stamp) {
    return stamp - number >= 0;
  }

  /**
   * Leaves a copy of a table in the moments that need one, and gives it the latest number.
   *
   * @param writer the VM whose script writes, or null for Java
   */
  static void beforeWrite(LuaTable table, @Nullable VmState writer) {
    int now = latest;
    if (table.moment == now) {
      return;
    } else if (writer != null && writer.isGame) {
      Moment own = writer.moment;
      if (own != null && !own.precedes(table.moment)) {
        own.leftByScripts.add(TableImage.leftBy(table));
      }
      table.use = LuaTable.SCRIPTED;
    } else if (!OPEN.isEmpty()) {
      leaveInAll(table);
    }
    VarHandle.storeStoreFence();
    table.moment = now;
    VarHandle.storeStoreFence();
  }

  private static void leaveInAll(LuaTable table) {
    TableImage image = null;
    for (Moment moment : OPEN) {
      if (!moment.precedes(table.moment)) {
        image = image == null ? TableImage.leftBy(table) : image;
        synchronized (moment) {
          moment.leftByOthers.add(image);
        }
      }
    }
  }

  static void beforeWrite(UpValue local, @Nullable VmState writer) {
    int now = latest;
    if (writer != null && writer.isGame) {
      Moment own = writer.moment;
      if (own != null) {
        own.keep(local);
      }
    } else {
      OPEN.forEach(moment -> moment.keep(local));
    }
    local.moment = now;
  }

  private synchronized void keep(UpValue local) {
    locals.putIfAbsent(local, local.getValue());
  }

  static void beforeWrite(LuaUserdata wrapper) {
    for (Moment moment : OPEN) {
      synchronized (moment) {
        if (!moment.metatables.containsKey(wrapper)) {
          moment.metatables.put(wrapper, wrapper.m_metatable);
        }
      }
    }
  }

  /** Leaves a copy of a coroutine and its captured locals, before it runs or is changed. */
  static void beforeChange(LuaThread thread) {
    int now = latest;
    if (thread.state.moment != now) {
      VmState vm = VmState.of(thread.globals);
      Moment own = vm.moment;
      if (!vm.isGame) {
        OPEN.forEach(moment -> moment.keep(thread));
      } else if (own != null) {
        own.keep(thread);
      }
      thread.state.moment = now;
    }
  }

  private synchronized void keep(LuaThread thread) {
    if (!precedes(thread.state.moment)) {
      thread.calls().forEachCaptured(this::keep);
      if (!thread.isMainThread()) {
        coroutines.putIfAbsent(thread, CoroutineImage.of(thread));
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

  public CoroutineImage look(LuaThread thread) {
    if (this == NOW) {
      return CoroutineImage.of(thread);
    }
    synchronized (this) {
      CoroutineImage kept = coroutines.isEmpty() ? null : coroutines.get(thread);
      return kept == null ? CoroutineImage.of(thread) : kept;
    }
  }

  /** Returns what a local held. */
  public LuaValue get(UpValue local) {
    if (this == NOW) {
      return local.getValue();
    }
    synchronized (this) {
      LuaValue kept = locals.isEmpty() ? null : locals.get(local);
      return kept == null ? local.getValue() : kept;
    }
  }

  /** Returns the table's image. It holds until this moment closes, or for NOW, the next write. */
  public TableImage look(LuaTable table) {
    if (this == NOW) {
      return new TableImage(table).strong();
    } else if (table.use == LuaTable.UNSHARED) {
      return read(table, TableImage::strong);
    }
    TableImage found = read(table, image -> image.isLarge() ? image.strong() : image.lasting());
    if (found.isLarge()) {
      borrowed.add(table);
    }
    return found;
  }

  /**
   * The reader calls this when it is done with its images. The image of a large table is the
   * table's own storage, which another game's script may have changed since {@link #look} checked
   * it.
   *
   * @throws IllegalStateException if that has happened
   */
  public void checkImages() {
    borrowed.forEach(this::copyLeftBy);
  }

  /** Returns an image that holds for good. */
  public TableImage lastingImageOf(LuaTable table) {
    return table.use == LuaTable.UNSHARED ? look(table) : read(table, TableImage::lasting);
  }

  /** Returns what the table has under a string key, and copies nothing. */
  public LuaValue get(LuaTable table, LuaString key) {
    return read(table, image -> image.get(key));
  }

  /** Returns the table's metatable, or nil. */
  public LuaValue metatableOf(LuaTable table) {
    return read(table, image -> image.metatable() == null ? LuaValue.NIL : image.metatable());
  }

  /**
   * Returns a key from which {@code next} goes on as it does from the given one, and which is in
   * the table even if that one has been removed.
   */
  public LuaValue keyToGoOnFrom(LuaTable table, LuaValue key) {
    return read(table, image -> image.keyToGoOnFrom(key));
  }

  /** A write may begin while {@code reading} runs. It then runs again, on the copy. */
  private <T> T read(LuaTable table, Function<TableImage, T> reading) {
    TableImage live = new TableImage(table);
    TableImage kept = copyLeftBy(table);
    if (kept == null) {
      T result = reading.apply(live);
      kept = copyLeftBy(table);
      if (kept == null) {
        return result;
      }
    }
    return reading.apply(kept);
  }

  /** The copy that the table left, or null if what was just read from the table can be trusted. */
  private @Nullable TableImage copyLeftBy(LuaTable table) {
    VarHandle.loadLoadFence();
    if (this == NOW || !precedes(table.moment)) {
      return null;
    }
    VarHandle.loadLoadFence();
    TableImage image = table.placeInMoment == 0 ? null : find(table);
    // Any other table that is newer than the moment and has left no copy is the reader's own.
    if (image == null && table.use == LuaTable.SCRIPTED) {
      throw new IllegalStateException(
          "Another game's script wrote to a table that was being saved."
              + " Give each game tables of its own.");
    }
    return image;
  }

  private @Nullable TableImage find(LuaTable table) {
    TableImage image = leftByScripts.atItsPlace(table);
    image = image == null ? leftByOthers.atItsPlace(table) : image;
    image = image == null ? leftByScripts.search(table) : image;
    return image == null ? leftByOthers.search(table) : image;
  }

  @Override
  public void close() {
    if (game != null && OPEN.remove(this)) {
      game.moment = null;
    }
  }
}
