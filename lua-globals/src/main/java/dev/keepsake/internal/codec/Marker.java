package dev.keepsake.internal.codec;

import dev.keepsake.format.internal.BlockWriter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.Tables;

/**
 * The part of a save that the game waits for: it numbers the reachable tables and takes an image of
 * each.
 *
 * <p>It also writes down what each reference leads to, in the order in which the encoder will meet
 * them. The encoder therefore needs no map from tables to numbers, and never reads a live table.
 */
final class Marker {
  /**
   * Numbers are kept in the tables, which one walk at a time can do. Instances on other threads may
   * hold some of the same tables, so a walk that overlaps another uses a map.
   */
  private static final AtomicBoolean MARKS_IN_USE = new AtomicBoolean();

  /** Marks only grow from walk to walk, so those of earlier walks need no clearing. */
  private static final AtomicLong NEXT_MARK = new AtomicLong(1);

  // What scanning needs to know of a table, so that it need not fetch the table from memory again.
  private static final int ONLY_METATABLE = 0;
  private static final int ENTRIES = 1;
  private static final int WEAK_ENTRIES = 2;

  /** How many tables, or entries of a large one, are fetched from memory at a time. */
  private static final int BATCH = 64;

  /** A weak entry that is kept if {@code first} and {@code second} turn out to be alive. */
  private record Entry(LuaValue key, LuaValue value, LuaValue first, LuaValue second) {}

  final NumberedTables tables = new NumberedTables();
  final Targets targets;

  /** For each reference, a table's number, or the complement of an object's position. */
  final Ints references = new Ints();

  /** For each block, its first table. */
  final Ints blockTables = new Ints();

  /** For each block, its first entry of {@link #references}. */
  final Ints blockReferences = new Ints();

  /** A weak table's references come last. By its number, where they start. */
  final Map<Integer, Integer> weakReferences = new HashMap<>();

  private final boolean keepWeakEntries;
  private final @Nullable Map<LuaTable, Integer> numbers;

  private final long firstMark = NEXT_MARK.get();

  /** Pairs of a table's number and what to scan in it. Most tables hold no reference at all. */
  private final Ints unscanned = new Ints();

  /** Keeps the compiler from dropping loads whose only purpose is to fill the cache. */
  @SuppressWarnings("UnusedVariable")
  private int fetched;

  private int scanned;
  private long valuesInBlock = BlockWriter.VALUES_PER_BLOCK;

  private @Nullable LuaValue lastMetatable;
  private int lastMetatableNumber;

  private final Ints weakTables = new Ints();
  private final Map<Object, List<Entry>> waiting = new IdentityHashMap<>();
  private final Deque<Entry> ready = new ArrayDeque<>();

  private Marker(Targets targets, boolean keepWeakEntries, boolean useMarks) {
    this.targets = targets;
    this.keepWeakEntries = keepWeakEntries;
    this.numbers = useMarks ? null : new IdentityHashMap<>();
  }

  /**
   * Walks everything below {@code root}, which becomes table 0.
   *
   * @param keepWeakEntries whether to follow weak entries as if they were strong
   */
  static Marker mark(LuaTable root, Scope scope, boolean keepWeakEntries) {
    boolean useMarks = MARKS_IN_USE.compareAndSet(false, true);
    try {
      Marker marker = new Marker(new Targets(scope), keepWeakEntries, useMarks);
      marker.walk(root);
      Targets corrected = marker.targets.corrected();
      if (corrected != null) {
        marker = new Marker(corrected, keepWeakEntries, useMarks);
        marker.walk(root);
      }
      return marker;
    } finally {
      if (useMarks) {
        MARKS_IN_USE.set(false);
      }
    }
  }

  private void walk(LuaTable root) {
    try {
      numberAll(root);
    } finally {
      if (numbers == null) {
        NEXT_MARK.addAndGet(tables.count());
      }
    }
  }

  private void numberAll(LuaTable root) {
    add(root);
    while (scanned < unscanned.size() || !ready.isEmpty()) {
      while (scanned < unscanned.size()) {
        scanBatch(Math.min(unscanned.size(), scanned + 2 * BATCH));
      }
      while (!ready.isEmpty()) {
        consider(ready.remove());
      }
    }
    startBlocksBefore(tables.count());
    for (int i = 0; i < weakTables.size(); i++) {
      finishWeak(weakTables.get(i));
    }
  }

  /**
   * Marking waits for memory far more than it computes. So a batch is first fetched in loops that
   * only load, where the waits overlap: the tables' storage, and then what is stored there.
   */
  private void scanBatch(int end) {
    int sum = 0;
    for (int i = scanned; i < end; i += 2) {
      sum += tables.get(unscanned.get(i)).fetchStorage();
    }
    for (int i = scanned; i < end; i += 2) {
      if (unscanned.get(i + 1) == ENTRIES) {
        sum += tables.get(unscanned.get(i)).fetchEntries(0, BATCH);
      }
    }
    fetched += sum;
    for (; scanned < end; scanned += 2) {
      scan(unscanned.get(scanned), unscanned.get(scanned + 1));
    }
  }

  private int numberOf(LuaValue reference) {
    if (reference instanceof LuaTable table) {
      int known = known(table);
      if (known >= 0) {
        return known;
      } else if (!Tables.isTagged(table)) {
        return add(table);
      }
    }
    return numberOfSpecial(reference);
  }

  private int numberOfSpecial(LuaValue reference) {
    int object = targets.number(reference);
    if (object != Targets.BY_CONTENTS) {
      wake(reference);
      return ~object;
    }
    int number = add(reference.checktable());
    targets.hold(reference.checktable(), number);
    return number;
  }

  /** The table's number, or -1. */
  private int known(LuaTable table) {
    if (numbers != null) {
      return numbers.getOrDefault(table, -1);
    }
    long mark = Tables.mark(table);
    return mark < firstMark ? -1 : (int) (mark - firstMark);
  }

  private int add(LuaTable table) {
    TableImage image = TableImage.share(table);
    int number = tables.add(image);
    if (numbers == null) {
      Tables.setMark(table, firstMark + number);
    } else {
      numbers.put(table, number);
    }
    if (valuesInBlock >= BlockWriter.VALUES_PER_BLOCK) {
      blockTables.add(number);
      valuesInBlock = 0;
    }
    valuesInBlock += 1L + image.length() + image.fields();
    boolean entries = Tables.mayHoldReferences(table);
    if (entries || image.metatable() != null) {
      unscanned.add(number);
      unscanned.add(
          Tables.isWeak(table) && !keepWeakEntries
              ? WEAK_ENTRIES
              : entries ? ENTRIES : ONLY_METATABLE);
    }
    wake(table);
    return number;
  }

  private void startBlocksBefore(int table) {
    while (blockReferences.size() < blockTables.size()
        && blockTables.get(blockReferences.size()) <= table) {
      blockReferences.add(references.size());
    }
  }

  private void scan(int number, int what) {
    startBlocksBefore(number);
    TableImage image = tables.get(number);
    if (what == WEAK_ENTRIES) {
      deferWeak(number, image);
    } else {
      record(image, what == ENTRIES);
    }
  }

  /** The order is the encoder's: keys, metatable, sequence, values. */
  private void record(TableImage image, boolean entries) {
    int positions = image.positions();
    if (entries && !image.layout().isShared()) {
      for (int at = 0; at < positions; at++) {
        fetchAhead(image, at);
        if (image.value(at) != null) {
          record(image.key(at));
        }
      }
    }
    LuaValue metatable = image.metatable();
    if (metatable != null) {
      references.add(numberOfMetatable(metatable));
    }
    if (entries) {
      for (int i = 0, length = image.length(); i < length; i++) {
        fetchAhead(image, i);
        record(image.item(i));
      }
      for (int at = 0; at < positions; at++) {
        fetchAhead(image, at);
        record(image.value(at));
      }
    }
  }

  private void fetchAhead(TableImage image, int position) {
    if (position > 0 && position % BATCH == 0) {
      fetched += image.fetchEntries(position, position + BATCH);
    }
  }

  private void record(@Nullable LuaValue value) {
    if (value != null && Tables.isReference(value)) {
      references.add(numberOf(value));
    }
  }

  private int numberOfMetatable(LuaValue metatable) {
    if (metatable != lastMetatable) {
      if (metatable instanceof LuaTable table) {
        targets.usedAsMetatable(table);
      }
      lastMetatableNumber = numberOf(metatable);
      lastMetatable = metatable;
    }
    return lastMetatableNumber;
  }

  private void deferWeak(int number, TableImage image) {
    weakTables.add(number);
    LuaValue metatable = image.metatable();
    if (metatable != null) {
      numberOfMetatable(metatable);
    }
    image.forEach((key, value) -> ready.add(entry(image.table(), key, value)));
  }

  private static Entry entry(LuaTable table, LuaValue key, LuaValue value) {
    return new Entry(
        key,
        value,
        table.useWeakKeys() ? key : LuaValue.TRUE,
        table.useWeakValues() ? value : LuaValue.TRUE);
  }

  /** A weak entry holds its strong side only once its weak side is known to be alive. */
  private void consider(Entry entry) {
    LuaValue unproven = isAlive(entry.first) ? entry.second : entry.first;
    if (!isAlive(unproven)) {
      waiting.computeIfAbsent(Tables.identity(unproven), unused -> new ArrayList<>(1)).add(entry);
      return;
    }
    if (Tables.isReference(entry.key)) {
      numberOf(entry.key);
    }
    if (Tables.isReference(entry.value)) {
      numberOf(entry.value);
    }
  }

  private void wake(LuaValue reached) {
    if (!waiting.isEmpty()) {
      List<Entry> entries = waiting.remove(Tables.identity(reached));
      if (entries != null) {
        ready.addAll(entries);
      }
    }
  }

  private boolean isAlive(LuaValue value) {
    if (value instanceof LuaTable table) {
      return known(table) >= 0 || (Tables.isTagged(table) && targets.isAlive(table));
    }
    return !Tables.isReference(value) || targets.isAlive(value);
  }

  private void finishWeak(int number) {
    LuaTable table = tables.get(number).table();
    TableImage kept =
        tables
            .get(number)
            .filter(
                (key, value) ->
                    (!table.useWeakKeys() || isAlive(key))
                        && (!table.useWeakValues() || isAlive(value)));
    tables.set(number, kept);
    weakReferences.put(number, references.size());
    record(kept, true);
  }
}
