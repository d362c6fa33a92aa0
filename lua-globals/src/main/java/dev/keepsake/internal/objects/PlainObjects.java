package dev.keepsake.internal.objects;

import com.fasterxml.jackson.databind.JavaType;
import dev.keepsake.format.spi.Parallel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;
import org.luaj.vm2.Tables;

/**
 * A head start for an {@link ObjectFolder}. Most of a save's objects have a constructor with no
 * parameters, and hold only plain values and each other. Their tables are sorted into batches as
 * they are read. The loading thread then runs the constructors, and every core sets the fields,
 * since that runs none of the game's code.
 *
 * <p>Each such table is marked with an odd number, which gives its place here.
 */
public final class PlainObjects {
  /** A batch is passed over once for each field, so it must fit in the processor's cache. */
  private static final int BATCH_BITS = 8;

  private static final int BATCH = 1 << BATCH_BITS;
  private static final int FIRST_BATCH = 16;

  /** Objects of one class, whose tables have the same keys. */
  private static final class Batch {
    final FieldsForm form;
    final int firstTable;
    final LuaTable[] tables;
    final LuaValue[][] rows;
    int size;

    /** Null where the constructor failed. The folder then tries again. */
    @Nullable Object[] objects = {};

    final BitSet unfinished = new BitSet(0);

    /** The fields that some of the unfinished objects lack. */
    int[] fieldsLeft = {};

    int place;

    Batch(FieldsForm form, int firstTable, int room) {
      tables = new LuaTable[room];
      rows = new LuaValue[room][];
      this.form = form;
      this.firstTable = firstTable;
    }

    boolean isFull() {
      return size == rows.length;
    }
  }

  /** Sorts tables that have the same keys, for one thread. */
  public final class Sorter {
    private final Map<JavaMark, Batch> open = new IdentityHashMap<>(2);
    private @Nullable JavaMark lastMark;
    private @Nullable Batch last;

    private Sorter() {}

    /** Takes a table that has just been filled with those values, if its object is plain. */
    public void offer(int number, LuaTable table, JavaMark mark, LuaValue[] row) {
      Batch batch = last;
      if (mark != lastMark || (batch != null && batch.isFull())) {
        batch = batchFor(mark, number);
        last = batch;
        lastMark = mark;
      }
      if (batch != null) {
        Tables.setMark(table, ((long) batch.place * BATCH + batch.size) * 2 + 1);
        batch.tables[batch.size] = table;
        batch.rows[batch.size++] = row;
      }
    }

    private @Nullable Batch batchFor(JavaMark mark, int number) {
      Batch batch = open.get(mark);
      if (batch != null && !batch.isFull()) {
        return batch;
      }
      FieldsForm form = forms.get(mark);
      if (form == null) {
        return null;
      }
      batch = begin(form, number, batch == null ? FIRST_BATCH : BATCH);
      open.put(mark, batch);
      return batch;
    }
  }

  private final Values values;
  private final Map<JavaMark, FieldsForm> forms = new IdentityHashMap<>();
  private final List<Batch> batches = new ArrayList<>();

  PlainObjects(Values values) {
    this.values = values;
  }

  /** Says that the tables with this mark are of plain objects, before any is read. */
  void expect(JavaMark mark, FieldsForm form) {
    forms.put(mark, form);
  }

  public Sorter sorter() {
    return new Sorter();
  }

  private synchronized Batch begin(FieldsForm form, int firstTable, int room) {
    Batch batch = new Batch(form, firstTable, room);
    batch.place = batches.size();
    batches.add(batch);
    return batch;
  }

  /** The object that a table is marked with, or null. */
  @Nullable Object of(LuaTable table) {
    long mark = Tables.mark(table);
    return (mark & 1) == 0
        ? null
        : batches.get((int) (mark >>> (BATCH_BITS + 1))).objects[(int) (mark >>> 1) & (BATCH - 1)];
  }

  /**
   * Makes and fills the objects.
   *
   * @param unfinished hears of each that holds anything else too, or that does not fit, with the
   *     fields that it may lack
   */
  void make(Form.Reader report, BiConsumer<LuaTable, int[]> unfinished) {
    // Constructors run in the same order however the threads shared the reading.
    List<Batch> ordered =
        batches.stream().sorted(Comparator.comparingInt(batch -> batch.firstTable)).toList();
    for (Batch batch : ordered) {
      construct(batch);
      batch.form.report(Moment.NOW.look(batch.tables[0]), report);
    }
    Form.Reader reader = this::read;
    Parallel.forEach(ordered.size(), Parallel.cores(), i -> fill(ordered.get(i), reader));
    for (Batch batch : ordered) {
      batch.unfinished.stream().forEach(i -> unfinished.accept(batch.tables[i], batch.fieldsLeft));
    }
  }

  private static void construct(Batch batch) {
    @Nullable Object[] objects = new Object[batch.size];
    for (int i = 0; i < objects.length; i++) {
      try {
        objects[i] = batch.form.createEmpty();
      } catch (Misfit later) {
        objects[i] = null;
      }
    }
    batch.objects = objects;
  }

  private static void fill(Batch batch, Form.Reader reader) {
    batch.fieldsLeft =
        batch.form.fillAll(
            batch.objects, Moment.NOW.look(batch.tables[0]), batch.rows, reader, batch.unfinished);
  }

  private @Nullable Object read(LuaValue saved, JavaType type, LuaValue key) {
    if (!Tables.isReference(saved) || saved instanceof JavaMark) {
      return values.read(saved, type);
    }
    Object object = JavaMark.on(saved) == null ? null : of((LuaTable) saved);
    if (!type.getRawClass().isInstance(object)) {
      throw new Form.NotYet(saved);
    }
    return object;
  }

  Stream<Object> all() {
    return batches.stream().flatMap(batch -> Arrays.stream(batch.objects)).filter(Objects::nonNull);
  }
}
