package org.luaj.vm2;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * The living objects of one class that have ever been wrapped as userdata, in any game of this JVM.
 * A background save copies them, and so need not look for them among the tables.
 *
 * <p>Not part of LuaJ's API, nor of Keepsake's.
 */
@NullMarked
public final class WrappedObjects {
  /**
   * Past so many objects, a class that no game saves is no longer tracked, and then costs nothing.
   */
  private static final int MOST_UNWANTED = 1024;

  private static final int FIRST_ROOM = 16;
  private static final AtomicLong CLOCK = new AtomicLong();
  private static final Set<WrappedObjects> ALL = weakSet();
  private static final Set<Predicate<Class<?>>> WANTS = weakSet();
  private static final ClassValue<WrappedObjects> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected WrappedObjects computeValue(Class<?> type) {
          WrappedObjects objects = new WrappedObjects(type);
          ALL.add(objects);
          return objects;
        }
      };

  private static final class Entry extends WeakReference<Object> {
    final int hash;
    final long since = CLOCK.getAcquire();
    @Nullable Entry next;

    Entry(Object object, int hash) {
      super(object);
      this.hash = hash;
    }
  }

  private final Class<?> type;
  private @Nullable Entry[] cells = new Entry[FIRST_ROOM];
  private int size;
  private boolean wanted;
  private volatile boolean givenUp;
  private long firstThread = -1;
  private volatile boolean onSeveralThreads;

  private WrappedObjects(Class<?> type) {
    this.type = type;
  }

  private static <T> Set<T> weakSet() {
    return Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));
  }

  static WrappedObjects of(Class<?> type) {
    return BY_CLASS.get(type);
  }

  /**
   * Tracks some classes however many objects they have. The predicate is held weakly, so the caller
   * must keep it.
   */
  public static void want(Predicate<Class<?>> classes) {
    WANTS.add(classes);
  }

  /** One for each class that has been wrapped. */
  public static List<WrappedObjects> all() {
    return copyOf(ALL);
  }

  private static <T> List<T> copyOf(Set<T> weak) {
    synchronized (weak) {
      return new ArrayList<>(weak);
    }
  }

  /** Returns a test for the objects that had been wrapped by now. */
  public static Predicate<Object> soFar() {
    long now = CLOCK.getAndIncrement();
    return object -> {
      WrappedObjects objects = of(object.getClass());
      Entry entry = objects.find(object);
      return objects.givenUp || (entry != null && entry.since <= now);
    };
  }

  public Class<?> type() {
    return type;
  }

  /** Whether the class is still tracked, so that {@link #living} gives all of its objects. */
  public boolean isComplete() {
    return !givenUp;
  }

  /** Whether more than one thread has wrapped them. */
  public boolean isOnSeveralThreads() {
    return onSeveralThreads;
  }

  public synchronized List<Object> living() {
    List<Object> objects = new ArrayList<>(size);
    for (Entry first : cells) {
      for (Entry entry = first; entry != null; entry = entry.next) {
        Object object = entry.get();
        if (object != null) {
          objects.add(object);
        }
      }
    }
    if (objects.size() < size / 2) {
      rebuild(objects.size());
    }
    return objects;
  }

  private synchronized @Nullable Entry find(Object object) {
    Entry entry = cells[System.identityHashCode(object) & (cells.length - 1)];
    while (entry != null && !entry.refersTo(object)) {
      entry = entry.next;
    }
    return entry;
  }

  void add(Object object) {
    if (!givenUp) {
      note(object);
    }
  }

  @SuppressWarnings("deprecation") // Its successor, threadId, needs Java 19.
  private synchronized void note(Object object) {
    long thread = Thread.currentThread().getId();
    if (firstThread < 0) {
      firstThread = thread;
    } else if (thread != firstThread) {
      onSeveralThreads = true;
    }
    if (find(object) != null) {
      return;
    }
    link(new Entry(object, System.identityHashCode(object)));
    if (size > MOST_UNWANTED && !wanted) {
      wanted = copyOf(WANTS).stream().anyMatch(classes -> classes.test(type));
      givenUp = !wanted;
    }
    if (givenUp) {
      cells = new Entry[1];
      size = 0;
    } else if (size > cells.length) {
      rebuild(living().size());
    }
  }

  private void link(Entry entry) {
    int cell = entry.hash & (cells.length - 1);
    entry.next = cells[cell];
    cells[cell] = entry;
    size++;
  }

  /** Drops the entries of collected objects, and leaves room for as many more as are left. */
  private void rebuild(int living) {
    @Nullable Entry[] old = cells;
    cells = new Entry[4 * Integer.highestOneBit(Math.max(living, FIRST_ROOM))];
    size = 0;
    for (Entry first : old) {
      Entry entry = first;
      while (entry != null) {
        Entry next = entry.next;
        if (!entry.refersTo(null)) {
          link(entry);
        }
        entry = next;
      }
    }
  }
}
