package dev.keepsake.format.internal;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.internal.proto.Block;
import dev.keepsake.format.internal.proto.Block.Tag;
import dev.keepsake.format.internal.proto.SavedObject;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns one block into tables, checking every rule of the format on the way. */
final class BlockReader<V, S> {
  private record Shape<S>(S keys, int size, boolean reusable) {}

  /** From this length on, it pays to look whether a sequence's items are all of one kind. */
  private static final int LONG_SEQUENCE = 16;

  private static final int BOOLEANS = 1 << Tag.FALSE_VALUE | 1 << Tag.TRUE_VALUE;
  private static final int NUMBERS =
      1 << Tag.INTEGER_VALUE | 1 << Tag.FLOAT_VALUE | 1 << Tag.DOUBLE_VALUE;

  private final GraphBuilder<V, S> builder;
  private final int tableCount;
  private final List<SavedObject> savedObjects;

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

  private final V[] pool;
  private final V[] none;
  private final Shape<S> noShape;
  private final List<Shape<S>> shapes = new ArrayList<>();
  private int nextString;
  private int nextTable;

  /** Set by each value that is a table or an object. */
  private boolean references;

  /** The last number read, for the checks on keys. */
  private double number;

  /** The position of the last object read, for the check on metatables. */
  private int object;

  BlockReader(
      BlockColumns block,
      GraphBuilder<V, S> builder,
      int tableCount,
      List<SavedObject> savedObjects) {
    this.builder = builder;
    this.tableCount = tableCount;
    this.savedObjects = savedObjects;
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
    pool = readPool(block, builder);
    none = builder.array(0);
    noShape = new Shape<>(builder.shape(none), 0, true);
  }

  private static <V> V[] readPool(BlockColumns block, GraphBuilder<V, ?> builder) {
    ColumnReader text = block.open(Block.STRING_BYTES_FIELD_NUMBER);
    ColumnReader lengths = block.open(Block.STRING_LENGTHS_FIELD_NUMBER);
    V[] pool = builder.array(block.strings());
    for (int i = 0; i < pool.length; i++) {
      int length = below(text.remaining() + 1, lengths.varint(), "string length");
      pool[i] = builder.string(block.bytes, text.take(length), length);
    }
    require(text.isAtEnd() && lengths.isAtEnd(), "a block has text that no string uses");
    return pool;
  }

  /** Fills the block's tables, the first of which has that number. */
  void read(int first) {
    for (int table = first; !sizes.isAtEnd(); table++) {
      readTable(table);
    }
    boolean spent = nextTag == tagsEnd && nextString == pool.length;
    for (ColumnReader column : List.of(integers, floats, doubles, strings, tables, objects)) {
      spent &= column.isAtEnd();
    }
    require(spent, "a block has values that no table uses");
  }

  private void readTable(int table) {
    int length = count();
    references = false;
    Shape<S> shape = readShape(length);
    require(
        (long) length + shape.size < tagsEnd - nextTag, "a table claims more values than follow");

    V metatable = metatable();

    V[] items = length == 0 ? none : builder.array(length);
    int holes = length >= LONG_SEQUENCE && readAlike(items) ? 0 : read(items);
    require(length == 0 || items[length - 1] != null, "a sequence ends in nil");
    V[] values = shape.size == 0 ? none : builder.array(shape.size);
    require(read(values) == 0, "a field is nil");
    builder.fill(table, metatable, items, holes, shape.keys, values, references);
  }

  private @Nullable V metatable() {
    boolean referenceKeys = references;
    references = false;
    boolean named = bytes[nextTag] == Tag.OBJECT_VALUE;
    V metatable = value();
    require(
        named
            ? BlockWriter.mayBeMetatable(savedObjects.get(object))
            : metatable == null || references,
        "a metatable is not a table");
    references = referenceKeys;
    return metatable;
  }

  private int count() {
    return below(tagsEnd - nextTag, sizes.varint(), "number of values");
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
    V[] keys = builder.array(count());
    boolean reusable = keys.length <= BlockWriter.MAX_REUSED_KEYS;
    for (int i = 0; i < keys.length; i++) {
      int tag = bytes[nextTag];
      V key = value();
      if (key == null) {
        throw SaveException.damaged("a key is nil");
      } else if (tag == Tag.INTEGER_VALUE) {
        require(number < 1 || number > length + 1.0, "a key belongs in its table's sequence");
      } else if (tag == Tag.FLOAT_VALUE || tag == Tag.DOUBLE_VALUE) {
        require(number != (int) number && !Double.isNaN(number), "a key is a misspelt number");
      }
      reusable &= tag == Tag.STRING_VALUE || tag == Tag.NEW_STRING_VALUE;
      keys[i] = key;
    }
    Shape<S> shape = new Shape<>(builder.shape(keys), keys.length, reusable);
    shapes.add(shape);
    return shape;
  }

  /** Fills the array and returns how many of its values are nil. */
  private int read(V[] values) {
    int nils = 0;
    for (int i = 0; i < values.length; i++) {
      V value = value();
      if (value == null) {
        nils++;
      } else {
        values[i] = value;
      }
    }
    return nils;
  }

  /**
   * Fills the array, in a loop of its own, if it is all booleans or all numbers, as a map's rows
   * are.
   */
  private boolean readAlike(V[] items) {
    int first = nextTag;
    int kinds = 0;
    for (int i = 0; i < items.length; i++) {
      kinds |= 1 << Math.min(bytes[first + i] & 0xFF, 31);
    }
    if ((kinds & ~BOOLEANS) == 0) {
      V yes = builder.bool(true);
      V no = builder.bool(false);
      for (int i = 0; i < items.length; i++) {
        items[i] = bytes[first + i] == Tag.TRUE_VALUE ? yes : no;
      }
    } else if (kinds == 1 << Tag.INTEGER_VALUE) {
      for (int i = 0; i < items.length; i++) {
        items[i] = builder.integer(integers.signedVarint());
      }
    } else if ((kinds & ~NUMBERS) == 0) {
      for (int i = 0; i < items.length; i++) {
        int tag = bytes[first + i];
        items[i] =
            tag == Tag.INTEGER_VALUE
                ? builder.integer(integers.signedVarint())
                : builder.number(tag == Tag.FLOAT_VALUE ? floats.float32() : doubles.float64());
      }
    } else {
      return false;
    }
    nextTag += items.length;
    return true;
  }

  private @Nullable V value() {
    return switch (bytes[nextTag++]) {
      case Tag.NIL_VALUE -> null;
      case Tag.FALSE_VALUE -> builder.bool(false);
      case Tag.TRUE_VALUE -> builder.bool(true);
      case Tag.INTEGER_VALUE -> integer(integers.signedVarint());
      case Tag.FLOAT_VALUE -> number(floats.float32());
      case Tag.DOUBLE_VALUE -> number(doubles.float64());
      case Tag.NEW_STRING_VALUE -> pool[below(pool.length, nextString++, "string")];
      case Tag.STRING_VALUE -> pool[below(nextString, strings.varint(), "string")];
      case Tag.NEXT_TABLE_VALUE -> table(nextTable);
      case Tag.TABLE_VALUE -> table(tables.varint());
      case Tag.OBJECT_VALUE -> object(objects.varint());
      default -> throw SaveException.damaged("a value is of no known kind");
    };
  }

  private V integer(int value) {
    number = value;
    return builder.integer(value);
  }

  private V number(double value) {
    number = value;
    return builder.number(value);
  }

  private V table(int table) {
    require(table != 0, "a value is the list of its variables");
    references = true;
    nextTable = Math.max(nextTable, below(tableCount, table, "table") + 1);
    return builder.table(table);
  }

  private V object(int position) {
    references = true;
    object = below(savedObjects.size(), position, "object");
    return builder.object(position);
  }

  private static int below(int limit, int value, String what) {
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
