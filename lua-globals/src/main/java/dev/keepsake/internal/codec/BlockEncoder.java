package dev.keepsake.internal.codec;

import dev.keepsake.format.internal.BlockWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaBoolean;
import org.luaj.vm2.LuaDouble;
import org.luaj.vm2.LuaInteger;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.TableLayout;

/** Writes one block of a snapshot. It reads only images, so it can run on any thread. */
final class BlockEncoder {
  private final Marker marked;
  private final BlockWriter out;

  /** Shapes go by their keys, so that the bytes do not depend on how a table was built. */
  private final Map<List<LuaValue>, Integer> shapes = new HashMap<>();

  private final Map<TableLayout, Integer> shapesByLayout = new IdentityHashMap<>();
  private @Nullable TableLayout lastLayout;
  private int lastShape;

  private int nextReference;

  BlockEncoder(Marker marked, BlockWriter out) {
    this.marked = marked;
    this.out = out;
  }

  void write(int block) {
    boolean last = block + 1 == marked.blockTables.size();
    int end = last ? marked.tables.count() : marked.blockTables.get(block + 1);
    boolean anyWeak = !marked.weakReferences.isEmpty();
    nextReference = marked.blockReferences.get(block);
    for (int number = marked.blockTables.get(block); number < end; number++) {
      TableImage image = marked.tables.get(number);
      Integer own = anyWeak && image.metatable() != null ? marked.weakReferences.get(number) : null;
      if (own == null) {
        write(image);
      } else {
        int resume = nextReference;
        nextReference = own;
        write(image);
        nextReference = resume;
      }
    }
  }

  private void write(TableImage image) {
    begin(image);
    write(image.metatable());
    for (int i = 0, length = image.length(); i < length; i++) {
      write(image.item(i));
    }
    for (int at = 0, positions = image.positions(); at < positions; at++) {
      LuaValue value = image.value(at);
      if (value != null) {
        write(value);
      }
    }
  }

  private void begin(TableImage image) {
    TableLayout layout = image.layout();
    if (image.fields() == 0) {
      out.beginList(image.length());
    } else if (!layout.isShared() || image.fields() != image.positions()) {
      beginByKeys(image);
    } else if (layout == lastLayout) {
      out.beginShape(image.length(), lastShape);
    } else {
      Integer shape = shapesByLayout.get(layout);
      if (shape == null) {
        shape = beginByKeys(image);
        shapesByLayout.put(layout, shape);
      } else {
        out.beginShape(image.length(), shape);
      }
      lastLayout = layout;
      lastShape = shape;
    }
  }

  private int beginByKeys(TableImage image) {
    List<LuaValue> keys = new ArrayList<>(image.fields());
    boolean reusable = image.fields() <= BlockWriter.MAX_REUSED_KEYS;
    for (int at = 0; at < image.positions(); at++) {
      if (image.value(at) != null) {
        keys.add(image.key(at));
        reusable = reusable && image.key(at) instanceof LuaString;
      }
    }
    Integer shape = reusable ? shapes.get(keys) : null;
    if (shape != null) {
      out.beginShape(image.length(), shape);
      return shape;
    }
    int number = out.beginNewShape(image.length(), keys.size());
    if (reusable) {
      shapes.put(keys, number);
    }
    for (LuaValue key : keys) {
      write(key);
    }
    return number;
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
      int target = marked.references.get(nextReference++);
      if (target >= 0) {
        out.table(target);
      } else {
        out.object(~target);
      }
    }
  }
}
