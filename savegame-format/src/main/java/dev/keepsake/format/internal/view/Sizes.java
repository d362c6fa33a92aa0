package dev.keepsake.format.internal.view;

import static com.google.protobuf.CodedOutputStream.computeSInt32SizeNoTag;
import static com.google.protobuf.CodedOutputStream.computeUInt32SizeNoTag;

import dev.keepsake.format.SavedValue;
import dev.keepsake.format.spi.Heap;
import dev.keepsake.format.spi.SequenceWriter;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * How much of the uncompressed body lies below each table. What the body holds once (a table, a
 * pooled string, a shape, an object) counts once, where it is first met.
 */
public final class Sizes {
  private final long[] tables;
  private final long[] variables;

  /** Counts what the writer would make of a sequence. */
  private static final class Sequences implements SequenceWriter.Packed {
    private final SequenceWriter<SavedValue> writer;
    private long bytes;

    Sequences(Set<Object> met) {
      writer = new SequenceWriter<>(this, new NodeItems(item -> bytes += value(item, met)));
    }

    long sizeOf(SavedValue[] items) {
      bytes = 0;
      writer.write(items, items.length);
      return bytes;
    }

    @Override
    public void repeat(int times) {
      bytes += 1L + computeUInt32SizeNoTag(times);
    }

    @Override
    public void steps(int[] scaled, int count, int shift, int width) {
      bytes += SequenceWriter.STEPS_HEADER + (long) count * width;
    }
  }

  public Sizes(Graph graph, Homes homes) {
    tables = new long[graph.tables().length];
    variables = new long[graph.root().keys.length];
    Set<Object> met = Collections.newSetFromMap(new IdentityHashMap<>());
    Arrays.setAll(variables, i -> value(graph.root().values[i], met));
    Sequences sequences = new Sequences(met);
    List<TableNode> order = homes.order();
    for (TableNode table : order.subList(1, order.size())) {
      long bytes = computeUInt32SizeNoTag(table.length()) + 1L + value(table.metatable, met);
      bytes += sequences.sizeOf(table.items) + values(table.values, met);
      if (table.keys.length > 0 && Heap.add(met, table.keys)) {
        bytes += computeUInt32SizeNoTag(table.keys.length) + values(table.keys, met);
      }
      tables[table.number] = bytes;
    }
    for (int i = order.size() - 1; i > 0; i--) {
      Place home = homes.of(order.get(i));
      if (home.parent == null) {
        variables[home.variableIndex()] += of(order.get(i));
      } else {
        tables[home.holder.number] += of(order.get(i));
      }
    }
  }

  public long of(TableNode table) {
    return tables[table.number];
  }

  public long ofVariable(int index) {
    return variables[index];
  }

  private static long values(SavedValue[] values, Set<Object> met) {
    long bytes = 0;
    for (SavedValue value : values) {
      bytes += value(value, met);
    }
    return bytes;
  }

  /** A tag, and its entry in a column. A position among earlier things is taken as two bytes. */
  static long value(SavedValue value, Set<Object> met) {
    if (value instanceof SavedValue.Num number) {
      double n = number.value();
      return 1L + (n == (int) n ? computeSInt32SizeNoTag((int) n) : n == (float) n ? 4 : 8);
    } else if (value instanceof TextNode text) {
      return Heap.add(met, text) ? 1L + computeUInt32SizeNoTag(text.length()) + text.length() : 3;
    } else if (value instanceof ObjectNode object) {
      return 2L + (Heap.add(met, object) ? object.saved().getSerializedSize() : 0);
    }
    return 1;
  }
}
