package org.luaj.vm2;

import java.util.Arrays;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * The keys of a table outside its sequence, in insertion order, and the index that finds them.
 *
 * <p>A <i>shared</i> layout never changes and has only string keys: all records that one
 * constructor made, or that a save held with the same fields, use the same one. Any other layout
 * belongs to one table. A removed key keeps its position until the next insertion, so that a
 * traversal can go on from it.
 *
 * <p>Not part of LuaJ's API, nor of Keepsake's.
 */
@NullMarked
public final class TableLayout {
  /** The most keys in a shared layout. */
  private static final int MAX_SHARED_KEYS = 64;

  /** Limits on the layouts that come from one root, since keys can be a player's data. */
  private static final int MAX_FAMILY = 128;

  private static final int MAX_SUCCESSORS = 8;
  private static final int MAX_UNINDEXED = 8;
  private static final TableLayout[] NO_SUCCESSORS = {};

  static final TableLayout EMPTY = new TableLayout(0, new int[] {0});

  final @Nullable LuaValue[] keys;
  private final int[] hashes;

  /** Open addressing. A cell holds a position plus one, or 0. */
  private final int @Nullable [] index;

  /** How many more layouts this shared layout's family may make. Null if it is not shared. */
  private final int @Nullable [] allowance;

  private volatile TableLayout[] successors = NO_SUCCESSORS;

  /** A bit for each key's hash, modulo 64. */
  private long summary;

  /** Where {@code __index} was last found. A guess, checked on each use. */
  int indexHint;

  int size;
  boolean hasIntegers;

  /** No position before this one is in use. Always 0 in a shared layout. */
  int firstLive;

  private TableLayout(int capacity, int @Nullable [] allowance) {
    this.keys = new LuaValue[capacity];
    this.hashes = new int[capacity];
    this.allowance = allowance;
    boolean indexed = capacity > (allowance == null ? MAX_UNINDEXED : 2);
    this.index = indexed ? new int[Integer.highestOneBit(capacity * 3 - 1)] : null;
  }

  private TableLayout(TableLayout original) {
    keys = original.keys.clone();
    hashes = original.hashes.clone();
    index = original.index == null ? null : original.index.clone();
    allowance = null;
    size = original.size;
    summary = original.summary;
    hasIntegers = original.hasIntegers;
    firstLive = original.firstLive;
  }

  /**
   * An empty shared layout. Tables that start from it and add the same keys share their layouts.
   */
  static TableLayout root() {
    return new TableLayout(0, new int[] {MAX_FAMILY});
  }

  static TableLayout owned(int capacity) {
    return new TableLayout(capacity, null);
  }

  /**
   * Returns the layout of these keys, or null if a key is repeated.
   *
   * @param shared whether to make one that many tables can use, if the keys allow it
   */
  public static @Nullable TableLayout of(LuaValue[] keys, boolean shared) {
    if (keys.length == 0) {
      return EMPTY;
    }
    boolean sharable = shared && keys.length <= MAX_SHARED_KEYS;
    for (int i = 0; sharable && i < keys.length; i++) {
      sharable = keys[i] instanceof LuaString;
    }
    TableLayout layout = new TableLayout(keys.length, sharable ? new int[] {MAX_FAMILY} : null);
    for (LuaValue key : keys) {
      int hash = hash(key);
      if (layout.find(key, hash) >= 0) {
        return null;
      }
      layout.append(key, hash);
    }
    return layout;
  }

  /** Whether many tables may use this very object. */
  public boolean isShared() {
    return allowance != null;
  }

  /** Returns a layout with the same keys that another table can use. */
  public TableLayout forAnotherTable() {
    return isShared() ? this : new TableLayout(this);
  }

  /** Returns the shared layout with one more key, or null if the table must have its own. */
  @Nullable TableLayout successor(LuaString key) {
    TableLayout[] known = successors;
    for (TableLayout next : known) {
      if (same(next.keys[size], key)) {
        return next;
      }
    }
    if (allowance == null
        || allowance[0] <= 0
        || size == MAX_SHARED_KEYS
        || known.length == MAX_SUCCESSORS) {
      return null;
    }
    allowance[0]--;
    TableLayout next = new TableLayout(size + 1, allowance);
    for (int at = 0; at < size; at++) {
      next.append(keys[at], hashes[at]);
    }
    next.append(key, key.hashCode());
    TableLayout[] more = Arrays.copyOf(known, known.length + 1);
    more[known.length] = next;
    successors = more;
    return next;
  }

  @Nullable TableLayout usualSuccessor() {
    TableLayout[] known = successors;
    return known.length == 0 ? null : known[0];
  }

  /** Whether the key is absent for certain. False says nothing. */
  boolean lacks(LuaString key) {
    return (summary >>> key.hashCode() & 1) == 0;
  }

  /** Returns the key's position, or -1. The entry there may have been removed. */
  int find(LuaValue key) {
    return size == 0 ? -1 : find(key, hash(key));
  }

  private int find(LuaValue key, int hash) {
    int[] cells = index;
    if (cells == null) {
      for (int at = 0; at < size; at++) {
        if (hashes[at] == hash && same(keys[at], key)) {
          return at;
        }
      }
      return -1;
    }
    int mask = cells.length - 1;
    for (int cell = spread(hash) & mask; ; cell = (cell + 1) & mask) {
      int at = cells[cell] - 1;
      if (at < 0 || (hashes[at] == hash && same(keys[at], key))) {
        return at;
      }
    }
  }

  int find(int key) {
    return hasIntegers ? find(LuaInteger.valueOf(key), KeyHash.of(key)) : -1;
  }

  /** Adds a key that is absent, where there is room. {@code stored} may be its weak slot. */
  void append(@Nullable LuaValue stored, int hash) {
    int[] cells = index;
    if (cells != null) {
      int mask = cells.length - 1;
      int cell = spread(hash) & mask;
      while (cells[cell] != 0 && keys[cells[cell] - 1] != null) {
        cell = (cell + 1) & mask;
      }
      cells[cell] = size + 1;
    }
    keys[size] = stored;
    hashes[size++] = hash;
    summary |= 1L << hash;
    hasIntegers |= stored instanceof LuaInteger;
  }

  int hashAt(int position) {
    return hashes[position];
  }

  static int hash(LuaValue key) {
    if (key instanceof LuaString string) {
      return string.hashCode();
    } else if (key instanceof LuaInteger integer) {
      return KeyHash.of(integer.v);
    } else if (key instanceof LuaDouble number) {
      return KeyHash.of(Double.doubleToLongBits(number.todouble()));
    }
    return System.identityHashCode(Tables.identity(key));
  }

  private static int spread(int hash) {
    int mixed = hash * 0x9E3779B9;
    return mixed ^ (mixed >>> 15);
  }

  private static boolean same(@Nullable LuaValue stored, LuaValue key) {
    if (stored == key) {
      return true;
    } else if (key instanceof LuaString string) {
      return stored instanceof LuaString other && string.raweq(other);
    }
    LuaValue opened = WeakSlot.open(stored);
    return opened != null && Tables.same(opened, key);
  }
}
