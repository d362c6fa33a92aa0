package dev.keepsake.internal.objects;

import com.fasterxml.jackson.databind.JavaType;
import dev.keepsake.format.spi.Parallel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;
import org.luaj.vm2.Tables;

/**
 * A head start for an {@link ObjectFolder}. Most of a save's objects have a constructor with no
 * parameters, and hold only plain values and each other. Those are made in the order of their
 * tables, and filled on every core, since that runs none of the game's code.
 *
 * <p>Each such table is marked with an odd number, which gives its place here.
 */
final class PlainObjects {
  private static final int CHUNK_BITS = 12;
  private static final int CHUNK = 1 << CHUNK_BITS;

  /** Small enough to stay young, and so to die with the load. */
  private static final class Chunk {
    final LuaTable[] tables = new LuaTable[CHUNK];
    final Object[] objects = new Object[CHUNK];
    final FieldsForm[] forms = new FieldsForm[CHUNK];
    final List<LuaTable> unfinished = new ArrayList<>(0);
    final Set<String> defaulted = new LinkedHashSet<>();
    final Set<String> discarded = new LinkedHashSet<>();
    int size;
  }

  private final Values values;
  private final List<Chunk> chunks = new ArrayList<>();

  PlainObjects(Values values) {
    this.values = values;
  }

  /** Makes the object of a table, unless its constructor fails. The folder then tries again. */
  void make(LuaTable table, FieldsForm form) {
    Object object;
    try {
      object = form.createEmpty();
    } catch (Misfit later) {
      return;
    }
    if (chunks.isEmpty() || chunks.get(chunks.size() - 1).size == CHUNK) {
      chunks.add(new Chunk());
    }
    Chunk chunk = chunks.get(chunks.size() - 1);
    Tables.setMark(table, ((long) (chunks.size() - 1) * CHUNK + chunk.size) * 2 + 1);
    chunk.tables[chunk.size] = table;
    chunk.objects[chunk.size] = object;
    chunk.forms[chunk.size++] = form;
  }

  /** The object that a table is marked with, or null. */
  @Nullable Object of(LuaTable table) {
    long mark = Tables.mark(table);
    return (mark & 1) == 0
        ? null
        : chunks.get((int) (mark >>> (CHUNK_BITS + 1))).objects[(int) (mark >>> 1) & (CHUNK - 1)];
  }

  /** Returns the tables of the objects that hold anything else too, or that do not fit. */
  List<LuaTable> fill(Form.Reader report) {
    Parallel.forEach(chunks.size(), Parallel.cores(), i -> fill(chunks.get(i)));
    for (Chunk chunk : chunks) {
      chunk.defaulted.forEach(report::defaulted);
      chunk.discarded.forEach(report::discarded);
    }
    return chunks.stream().flatMap(chunk -> chunk.unfinished.stream()).toList();
  }

  private void fill(Chunk chunk) {
    Form.Reader reader =
        new Form.Reader() {
          @Override
          public @Nullable Object read(LuaValue saved, JavaType type, LuaValue key) {
            if (!Tables.isReference(saved) || saved instanceof JavaMark) {
              return values.read(saved, type);
            }
            Object object = JavaMark.on(saved) == null ? null : of((LuaTable) saved);
            if (!type.getRawClass().isInstance(object)) {
              throw new Form.NotYet(saved);
            }
            return object;
          }

          @Override
          public void defaulted(String field) {
            chunk.defaulted.add(field);
          }

          @Override
          public void discarded(String field) {
            chunk.discarded.add(field);
          }
        };
    for (int i = 0; i < chunk.size; i++) {
      try {
        chunk.forms[i].fill(chunk.objects[i], Moment.NOW.look(chunk.tables[i]), Form.ANY, reader);
      } catch (Form.NotYet | Misfit e) {
        chunk.unfinished.add(chunk.tables[i]);
      }
    }
  }

  Stream<Object> all() {
    return chunks.stream().flatMap(chunk -> Arrays.stream(chunk.objects, 0, chunk.size));
  }
}
