package dev.keepsake.format.spi;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.spi.proto.Block;
import dev.keepsake.format.spi.proto.Block.Tag;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns one block into tables, checking every rule of the format on the way. */
final class BlockReader<V, S> {
  private record Shape<S>(S keys, int size, boolean reusable) {}

  /** A Lua table keeps positions from here on for its fields. */
  private static final int LONGEST = 1 << 30;

  private static final String UNKNOWN = "a value is of no known kind";

  private final GraphBuilder<V, S> builder;
  private final int tableCount;

  /** For each of the manifest's objects, whether it can be a metatable. */
  private final boolean[] metatables;

  private final byte[] bytes;
  private final int tagsEnd;
  private int nextTag;

  private final ColumnReader sizes;
  private final ColumnReader integers;
  private final ColumnReader floats;
  private final ColumnReader doubles;
  private final ColumnReader strings;
  private final ColumnReader tables;
  private final ColumnReader objects;
  private final ColumnReader repeats;
  private final StepReader steps;

  /** No fewer than the items that repeats and steps have yet to give. */
  private long packedItems;

  private final Scalars<V> scalars;
  private final V[] none;
  private final Shape<S> noShape;
  private final List<Shape<S>> shapes = new ArrayList<>();

  private int nextTable;

  /** Set by each value that is a table or an object. */
  private boolean references;

  /** Whether the builder {@linkplain GraphBuilder#copiesStrings copies} the table's strings. */
  private boolean copied;

  /** Raised by each value that is nil. */
  private int nils;

  /** The last number read, for the checks on keys. */
  private double number;

  BlockReader(
      BlockColumns block,
      GraphBuilder<V, S> builder,
      Scalars<V> scalars,
      int tableCount,
      boolean[] metatables) {
    this.builder = builder;
    this.tableCount = tableCount;
    this.metatables = metatables;
    bytes = block.bytes;
    nextTag = block.start(Block.TAGS_FIELD_NUMBER);
    tagsEnd = nextTag + block.size(Block.TAGS_FIELD_NUMBER);
    sizes = block.open(Block.SIZES_FIELD_NUMBER);
    integers = block.open(Block.INTEGERS_FIELD_NUMBER);
    floats = block.open(Block.FLOATS_FIELD_NUMBER);
    doubles = block.open(Block.DOUBLES_FIELD_NUMBER);
    strings = block.open(Block.STRINGS_FIELD_NUMBER);
    tables = block.open(Block.TABLES_FIELD_NUMBER);
    objects = block.open(Block.OBJECTS_FIELD_NUMBER);
    repeats = block.open(Block.REPEATS_FIELD_NUMBER);
    steps = new StepReader(block);
    packedItems = block.packedItems();
    this.scalars = scalars;
    none = builder.array(0);
    noShape = new Shape<>(builder.shape(none), 0, true);
  }

  /** Fills the block's tables, the first of which has that number. */
  void read(int first) {
    for (int table = first; !sizes.isAtEnd(); table++) {
      readTable(table);
    }
    boolean spent = nextTag == tagsEnd && steps.isAtEnd();
    for (ColumnReader column :
        List.of(integers, floats, doubles, strings, tables, objects, repeats)) {
      spent &= column.isAtEnd();
    }
    require(scalars.isAtEnd(), "a block has text that no string uses");
    require(spent, "a block has values that no table uses");
  }

  private void readTable(int table) {
    int length = count(packedItems);
    references = false;
    copied = false;
    Shape<S> shape = readShape(length);
    V metatable = metatable();
    copied = metatable != null && builder.copiesStrings(metatable);
    V[] items = length == 0 ? none : builder.array(length);
    int holes = length == 0 ? 0 : readItems(items);
    require(table != 0 || (holes == 0 && metatable == null), BodyReader.UNMATCHED);
    require(length == 0 || items[length - 1] != null, "a sequence ends in nil");
    V[] values = shape.size == 0 ? none : readFields(shape.size);
    builder.fill(table, metatable, items, holes, shape.keys, values, references);
  }

  private V[] readFields(int count) {
    V[] values = builder.array(count);
    readPresent(values, 0, count, "a field is nil");
    return values;
  }

  private @Nullable V metatable() {
    int tag = peek();
    nextTag++;
    if (tag == Tag.NIL_VALUE) {
      return null;
    } else if (tag == Tag.OBJECT_VALUE) {
      int position = object();
      require(metatables[position], "a metatable is not a table");
      return builder.object(position);
    }
    require(tag == Tag.TABLE_VALUE || tag == Tag.NEXT_TABLE_VALUE, "a metatable is not a table");
    return builder.table(table(tag));
  }

  private int count(long withoutTags) {
    return below(
        (int) Math.min(LONGEST, tagsEnd - nextTag + withoutTags),
        sizes.varint(),
        "number of values");
  }

  private Shape<S> readShape(int length) {
    int code = sizes.varint();
    if (code == BlockWriter.NO_SHAPE) {
      return noShape;
    } else if (code != BlockWriter.NEW_SHAPE) {
      Shape<S> shape =
          shapes.get(below(shapes.size(), code - BlockWriter.FIRST_REUSED_SHAPE, "shape"));
      require(shape.reusable, "a table has the keys of another that cannot be shared");
      return shape;
    }
    return readNewShape(length);
  }

  private Shape<S> readNewShape(int length) {
    V[] keys = builder.array(count(0));
    boolean reusable = keys.length <= BlockWriter.MAX_REUSED_KEYS;
    for (int i = 0; i < keys.length; i++) {
      int tag = peek();
      readPresent(keys, i, i + 1, "a key is nil");
      if (tag == Tag.INTEGER_VALUE) {
        require(number < 1 || number > length + 1.0, "a key belongs in its table's sequence");
      } else if (tag == Tag.FLOAT_VALUE || tag == Tag.DOUBLE_VALUE) {
        require(number != (int) number && !Double.isNaN(number), "a key is a misspelt number");
      }
      reusable &=
          tag == Tag.STRING_VALUE || tag == Tag.NEW_STRING_VALUE || tag == Tag.LONG_STRING_VALUE;
    }
    Shape<S> shape = new Shape<>(builder.shape(keys), keys.length, reusable);
    shapes.add(shape);
    return shape;
  }

  /** Fills a sequence, and returns how many of its items are nil. */
  private int readItems(V[] items) {
    nils = 0;
    for (int i = readValues(items, 0, items.length); i < items.length; ) {
      int count = peek() == Tag.STEPS_VALUE ? stretch(items, i) : repeat(items, i);
      nextTag++;
      packedItems -= count;
      i = readValues(items, i + count, items.length);
    }
    return nils;
  }

  private int stretch(V[] items, int from) {
    int count = steps.next(items.length - from);
    builder.numbers(items, from, steps.sums(), count, steps.unit(), scalars::number);
    return count;
  }

  private int repeat(V[] items, int from) {
    int count = below(items.length - from + 1, repeats.varint(), "number of repeats");
    require(from > 0 && items[from - 1] != null, "a sequence repeats nothing");
    builder.repeat(items, from, count);
    return count;
  }

  private int peek() {
    require(nextTag < tagsEnd, "a table claims more values than follow");
    return bytes[nextTag];
  }

  private void readPresent(V[] into, int from, int to, String ifNil) {
    nils = 0;
    require(readValues(into, from, to) == to, UNKNOWN);
    require(nils == 0, ifNil);
  }

  /**
   * Fills a range as far as the first repeat or stretch of steps, and returns where it stopped. The
   * loop and its cases are one method, or the JIT would make a call for each value.
   */
  private int readValues(V[] into, int from, int to) {
    for (int i = from; i < to; i++) {
      int tag = peek();
      switch (tag) {
        case Tag.NIL_VALUE -> nils++;
        case Tag.FALSE_VALUE, Tag.TRUE_VALUE -> into[i] = builder.bool(tag == Tag.TRUE_VALUE);
        case Tag.INTEGER_VALUE, Tag.FLOAT_VALUE, Tag.DOUBLE_VALUE -> into[i] = number(tag);
        case Tag.NEW_STRING_VALUE -> into[i] = scalars.newString(copied);
        case Tag.LONG_STRING_VALUE -> into[i] = scalars.longString();
        case Tag.STRING_VALUE -> into[i] = scalars.earlierString(strings.varint());
        case Tag.NEXT_TABLE_VALUE, Tag.TABLE_VALUE -> {
          builder.storeTable(into, i, table(tag));
          references = true;
        }
        case Tag.OBJECT_VALUE -> {
          into[i] = builder.object(object());
          references = true;
        }
        case Tag.REPEAT_VALUE, Tag.STEPS_VALUE -> {
          return i;
        }
        default -> throw SaveException.damaged(UNKNOWN);
      }
      nextTag++;
    }
    return to;
  }

  private V number(int tag) {
    number =
        tag == Tag.INTEGER_VALUE
            ? integers.signedVarint()
            : tag == Tag.FLOAT_VALUE ? floats.float32() : doubles.float64();
    return scalars.number(number);
  }

  private int table(int tag) {
    int table = tag == Tag.NEXT_TABLE_VALUE ? nextTable : tables.varint();
    require(table != 0, "a value is the list of its variables");
    nextTable = Math.max(nextTable, below(tableCount, table, "table") + 1);
    return table;
  }

  private int object() {
    return below(metatables.length, objects.varint(), "object");
  }

  static int below(int limit, int value, String what) {
    if (value < 0 || value >= limit) {
      throw SaveException.damaged("a block gives an impossible " + what);
    }
    return value;
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw SaveException.damaged(otherwise);
    }
  }
}
