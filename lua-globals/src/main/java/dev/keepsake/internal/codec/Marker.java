package dev.keepsake.internal.codec;

import dev.keepsake.format.spi.BlockWriter;
import dev.keepsake.internal.objects.ObjectUnfolder;
import dev.keepsake.runtime.References;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaThread;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.Tables;

/**
 * Numbers the tables that are reachable at a scope's moment, and hands their images on in blocks.
 *
 * <p>It also writes down what each reference leads to, in the order in which the encoder will meet
 * them. The encoder therefore needs no map from tables to numbers.
 */
final class Marker {
  /**
   * Numbers are kept in the tables, which one walk at a time can do. Walks on other threads may
   * come to the same tables, so a walk that overlaps another uses a map.
   */
  private static final AtomicBoolean MARKS_IN_USE = new AtomicBoolean();

  /** Marks only grow from walk to walk, so those of earlier walks need no clearing. */
  private static final AtomicLong NEXT_MARK = new AtomicLong(1);

  /** What a weak table counts for in a block. Its real size depends on when the collector ran. */
  private static final int WEAK_TABLE_VALUES = 64;

  private static final int CHUNK_BITS = 9;
  private static final int CHUNK = 1 << CHUNK_BITS;

  /** A table whose references must wait for the end of the walk. */
  private record Late(Block block, int place) {}

  final Targets targets;

  /** By number, in chunks, since a store into one huge array costs the collector far more. */
  private final List<LuaTable[]> tables = new ArrayList<>();

  private int count;
  private final @Nullable Encoding output;
  private Block block = new Block(0);
  private final Moment moment;
  private final ObjectUnfolder unfolded;
  private final HeldDefinitions held;
  private final InstanceFields instanceFields;
  private final @Nullable Map<LuaTable, Integer> numbers;
  private final long firstMark = NEXT_MARK.get();

  private final Prefetcher prefetcher = new Prefetcher();
  private final List<Late> late = new ArrayList<>();
  private final WeakHolds weakHolds;

  private int scanned;

  private @Nullable LuaValue lastMetatable;
  private int lastMetatableNumber;

  /** What the references that are being recorded do to the definitions that they lead to. */
  private enum Mode {
    HOLD,
    /** They are the weak sides of entries, and hold nothing. */
    WEAK,
    /** They are the scripts' own contents of a definition, and lead to no table by value. */
    MENTION
  }

  private Mode mode = Mode.HOLD;

  private Marker(
      SaveScope scope,
      boolean saving,
      boolean keepUnread,
      @Nullable Encoding output,
      boolean useMarks) {
    this.output = output;
    this.targets =
        new Targets(
            scope,
            local -> held().hold(local),
            (sorter, value) -> !saving || (keepUnread && sorter.isSavable(value)),
            table -> known(table) >= 0,
            useMarks);
    this.weakHolds = new WeakHolds(this::isAlive, targets::bare);
    this.moment = scope.moment();
    this.unfolded = scope.unfolded();
    this.numbers = useMarks ? null : new IdentityHashMap<>();
    this.instanceFields = new InstanceFields(scope);
    this.held = new HeldDefinitions(this, scope, saving);
  }

  /**
   * Walks everything below {@code root}, which becomes table 0, and the definitions that it holds.
   *
   * @param saving false if the walk is only to learn what is held
   * @param keepUnread whether to keep the references in locals that are never read again
   * @param output null if nothing is to be encoded
   */
  static Marker mark(
      LuaTable root,
      SaveScope scope,
      boolean saving,
      boolean keepUnread,
      @Nullable Encoding output) {
    boolean useMarks = MARKS_IN_USE.compareAndSet(false, true);
    try {
      Marker marker = new Marker(scope, saving, keepUnread, output, useMarks);
      marker.walk(root);
      return marker;
    } finally {
      if (useMarks) {
        MARKS_IN_USE.set(false);
      }
    }
  }

  HeldDefinitions held() {
    return held;
  }

  private void walk(LuaTable root) {
    try {
      numberAll(root);
    } finally {
      if (numbers == null) {
        NEXT_MARK.addAndGet(count);
      }
    }
  }

  private void numberAll(LuaTable root) {
    add(root);
    do {
      scanAll();
    } while (held.expandNext());
    mode = Mode.WEAK;
    int blocks = block.position + 1;
    endBlock(true);
    late.forEach(this::finishLate);
    if (output != null) {
      late.stream().map(Late::block).distinct().forEach(each -> output.add(each, blocks == 1));
    }
  }

  private void endBlock(boolean last) {
    if (output != null && !block.isLate) {
      output.add(block, last && block.position == 0);
    }
    block = new Block(block.position + 1);
  }

  /** How many tables there are. */
  int count() {
    return count;
  }

  private void scanAll() {
    while (scanned < count) {
      while (scanned < count) {
        scanBatch(Math.min(count, scanned + Prefetcher.BATCH));
      }
      weakHolds.release(this::numberOf, value -> targets.substitute(value) != value);
    }
  }

  /**
   * Adds a table that no value refers to, and all below it, and returns its number.
   *
   * @param mention whether its references only name definitions, and hold none
   */
  int addPart(TableImage image, boolean mention) {
    int number = number(image.table());
    mode = mention ? Mode.MENTION : Mode.HOLD;
    lastMetatable = null;
    scanned++;
    scan(image);
    mode = Mode.HOLD;
    lastMetatable = null;
    scanAll();
    return number;
  }

  /** Whether the walk has come to a table that is saved by its contents. */
  boolean hasNumbered(LuaValue value) {
    return value instanceof LuaTable table && known(table) >= 0;
  }

  /** A table as a save holds it. */
  TableImage imageOf(LuaTable table) {
    return instanceFields.filtered(moment.look(table));
  }

  private void scanBatch(int end) {
    List<TableImage> batch = new ArrayList<>(end - scanned);
    boolean borrows = output == null || output.mayBorrow();
    for (; scanned < end; scanned++) {
      LuaTable table = tables.get(scanned >>> CHUNK_BITS)[scanned & (CHUNK - 1)];
      if (!unfolded.write(table)) {
        targets.number(table); // It is unsavable, and what it holds is no matter.
        table = new LuaTable();
      }
      batch.add(borrows ? moment.look(table) : moment.lastingImageOf(table));
    }
    prefetcher.references(batch);
    boolean filter = instanceFields.any();
    for (TableImage image : batch) {
      scan(filter ? instanceFields.filtered(image) : image);
      block.borrows |= borrows;
    }
  }

  private int numberOf(LuaValue reference) {
    if (mode == Mode.MENTION) {
      return ~targets.mention(reference);
    } else if (reference instanceof LuaTable table) {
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
    LuaValue substitute = targets.substitute(reference);
    if (substitute != reference) {
      return numberOf(substitute);
    }
    // No coroutine is a definition or has a codec, and a game may have very many.
    int object =
        reference instanceof LuaThread && targets.code.unfold(reference) != null
            ? Targets.BY_CONTENTS
            : targets.number(reference);
    if (object != Targets.BY_CONTENTS) {
      weakHolds.reached(reference);
      if (mode == Mode.HOLD
          && targets.objects.get(object) instanceof Targets.Named named
          && !named.direct) {
        named.direct = true;
        held.hold(named.definition);
      }
      return ~object;
    }
    if (!reference.istable()) {
      weakHolds.reached(reference);
      return numberOf(targets.contentsOf(reference));
    }
    int number = add(reference.checktable());
    targets.noteIfCopy(reference.checktable(), number);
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
    int number = number(table);
    if (numbers == null) {
      Tables.setMark(table, firstMark + number);
    } else {
      numbers.put(table, number);
    }
    weakHolds.reached(table);
    return number;
  }

  private int number(LuaTable table) {
    if (count % CHUNK == 0) {
      tables.add(new LuaTable[CHUNK]);
    }
    tables.get(count >>> CHUNK_BITS)[count % CHUNK] = table;
    return count++;
  }

  private void scan(TableImage image) {
    if (block.values >= BlockWriter.VALUES_PER_BLOCK) {
      endBlock(false);
    }
    block.tables.add(image);
    block.values += image.isWeak() ? WEAK_TABLE_VALUES : 1L + image.length() + image.fields();
    if (image.isWeak()) {
      deferWeak(image);
    } else if (image.mayGoOnFromRemovedKey() && mode == Mode.HOLD) {
      leaveForLast();
      References.forEach(
          image,
          (kind, key, field, target) -> {
            if (kind == References.Kind.METATABLE) {
              numberOfMetatable(target);
            } else {
              numberOf(target);
            }
          });
    } else if (image.mayHoldReferences() || image.metatable() != null) {
      record(image);
    }
  }

  private void leaveForLast() {
    block.isLate = true;
    late.add(new Late(block, block.tables.size() - 1));
  }

  /**
   * A fast {@code References.forEach}, in the encoder's order: keys, metatable, sequence, values.
   */
  private void record(TableImage image) {
    if (image.mayHoldReferences() && !image.layout().isShared()) {
      recordKeys(image);
    }
    LuaValue metatable = image.metatable();
    if (metatable != null) {
      block.references.add(numberOfMetatable(metatable));
    }
    if (image.mayHoldReferences()) {
      record(image.items(), image.length());
      record(image.values(), image.positions());
    }
  }

  private void recordKeys(TableImage image) {
    @Nullable LuaValue[] keys = image.liveKeys();
    prefetcher.values(keys, 0, keys.length);
    record(keys, keys.length);
  }

  private void record(@Nullable LuaValue[] values, int length) {
    for (int i = 0; i < length; i++) {
      prefetcher.ahead(values, i, length);
      LuaValue value = values[i];
      if (value != null && Tables.isReference(value)) {
        block.references.add(numberOf(value));
      }
    }
  }

  private int numberOfMetatable(LuaValue metatable) {
    if (metatable != lastMetatable) {
      lastMetatableNumber = numberOf(metatable);
      if (lastMetatableNumber < 0
          && targets.objects.get(~lastMetatableNumber) instanceof Targets.Named named) {
        named.usedAsMetatable = true;
      }
      lastMetatable = metatable;
    }
    return lastMetatableNumber;
  }

  private void deferWeak(TableImage image) {
    leaveForLast();
    LuaValue metatable = image.metatable();
    if (metatable != null) {
      numberOfMetatable(metatable);
    }
    weakHolds.addAll(image);
  }

  private boolean isAlive(LuaValue value) {
    if (targets.bare(value) instanceof LuaTable table) {
      return known(table) >= 0 || (Tables.isTagged(table) && targets.isAlive(table));
    }
    LuaTable unfolded = targets.code.known(value);
    return !Tables.isReference(value)
        || targets.isAlive(value)
        || (unfolded != null && known(unfolded) >= 0);
  }

  private void finishLate(Late table) {
    block = table.block;
    TableImage image = block.tables.get(table.place);
    TableImage rest =
        image.isWeak()
            ? weakHolds.survivors(image)
            : image.withRemovedKeys(
                key ->
                    isAlive(key)
                        && (targets.substitute(key) == key || hasNumbered(targets.substitute(key))),
                targets.code.removed());
    block.tables.set(table.place, rest);
    block.lateReferences.put(table.place, block.references.size());
    record(rest);
  }
}
