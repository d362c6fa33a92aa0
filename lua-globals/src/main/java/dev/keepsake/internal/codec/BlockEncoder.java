package dev.keepsake.internal.codec;

import dev.keepsake.format.spi.BlockWriter;
import dev.keepsake.format.spi.SequenceWriter;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaBoolean;
import org.luaj.vm2.LuaDouble;
import org.luaj.vm2.LuaInteger;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.TableLayout;
import org.luaj.vm2.Tables;

/** Writes one block of a snapshot. It reads only images, so it can run on any thread. */
final class BlockEncoder implements SequenceWriter.Values<@Nullable LuaValue> {
  private final Block block;
  private final BlockWriter out;
  private final SequenceWriter<@Nullable LuaValue> sequences;
  private final Prefetcher prefetcher = new Prefetcher();

  /** Shapes go by their keys, so that the bytes do not depend on how a table was built. */
  private final Map<List<LuaValue>, Integer> shapes = new HashMap<>();

  private final Map<TableLayout, Integer> shapesByLayout = new IdentityHashMap<>();

  private int nextReference;

  BlockEncoder(Block block, BlockWriter out) {
    this.block = block;
    this.out = out;
    this.sequences = new SequenceWriter<>(out, this);
  }

  void write() {
    for (int from = 0; from < block.tables.size(); from += Prefetcher.BATCH) {
      writeBatch(from, Math.min(block.tables.size(), from + Prefetcher.BATCH));
    }
  }

  private void writeBatch(int from, int to) {
    prefetcher.entries(block.tables, from, to);
    for (int number = from; number < to; number++) {
      Integer last = block.lateReferences.isEmpty() ? null : block.lateReferences.get(number);
      if (last != null) {
        int resume = nextReference;
        nextReference = last;
        writeTable(block.tables.get(number));
        nextReference = resume;
      } else {
        writeTable(block.tables.get(number));
      }
    }
  }

  private void writeTable(TableImage image) {
    TableLayout layout = image.layout();
    if (image.fields() == 0) {
      out.beginList(image.length());
    } else if (!layout.isShared() || image.fields() != image.positions()) {
      beginByKeys(image);
    } else {
      Integer shape = shapesByLayout.get(layout);
      if (shape == null) {
        shapesByLayout.put(layout, beginByKeys(image));
      } else {
        out.beginShape(image.length(), shape);
      }
    }
    write(image.metatable());
    if (image.length() > 0) {
      sequences.write(image.items(), image.length());
    }
    writePresent(image.values(), image.positions());
  }

  private void writePresent(@Nullable LuaValue[] values, int count) {
    for (int at = 0; at < count; at++) {
      prefetcher.ahead(values, at, count);
      LuaValue value = values[at];
      if (value != null) {
        write(value);
      }
    }
  }

  private int beginByKeys(TableImage image) {
    LuaValue[] keys = image.liveKeys();
    prefetcher.values(keys, 0, keys.length);
    boolean reusable = keys.length <= BlockWriter.MAX_REUSED_KEYS;
    for (int i = 0; reusable && i < keys.length; i++) {
      reusable = keys[i] instanceof LuaString;
    }
    Integer known = reusable ? shapes.get(Arrays.asList(keys)) : null;
    if (known != null) {
      out.beginShape(image.length(), known);
      return known;
    }
    int shape = out.beginNewShape(image.length(), keys.length);
    if (reusable) {
      shapes.put(Arrays.asList(keys), shape);
    }
    writePresent(keys, keys.length);
    return shape;
  }

  @Override
  public void write(@Nullable LuaValue[] items, int position) {
    LuaValue item = items[position];
    if (item instanceof LuaString || item instanceof LuaTable) {
      prefetcher.ahead(items, position, items.length);
    }
    write(item);
  }

  @Override
  public double number(@Nullable LuaValue value) {
    if (value instanceof LuaInteger integer) {
      return integer.v;
    }
    return value instanceof LuaDouble number ? number.todouble() : Double.NaN;
  }

  @Override
  public boolean same(@Nullable LuaValue a, @Nullable LuaValue b) {
    return a != null && b != null && !Tables.isReference(a) && (a == b || Tables.same(a, b));
  }

  private void write(@Nullable LuaValue value) {
    if (value instanceof LuaInteger integer) {
      out.integer(integer.v);
    } else if (value instanceof LuaString string) {
      out.string(string.m_bytes, string.m_offset, string.m_length, string.hashCode());
    } else if (value instanceof LuaDouble number) {
      out.number(number.todouble());
    } else if (value instanceof LuaBoolean bool) {
      out.bool(bool.v);
    } else if (value == null) {
      out.nil();
    } else {
      int target = block.references.get(nextReference++);
      if (target >= 0) {
        out.table(target);
      } else {
        out.object(~target);
      }
    }
  }
}
