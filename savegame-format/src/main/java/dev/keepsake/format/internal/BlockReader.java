package dev.keepsake.format.internal;

import com.google.protobuf.CodedInputStream;
import dev.keepsake.format.SaveException;
import dev.keepsake.format.internal.proto.Block;
import dev.keepsake.format.internal.proto.Block.Tag;
import dev.keepsake.format.internal.proto.SavedObject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns one block into tables, checking every rule of the format on the way. */
final class BlockReader<V, S> {
  private record Shape<S>(S keys, int size, boolean reusable) {}

  private final GraphBuilder<V, S> builder;
  private final int tableCount;
  private final List<SavedObject> savedObjects;

  private final byte[] bytes;
  private final int tagsEnd;
  private int nextTag;

  private final CodedInputStream sizes;
  private final CodedInputStream integers;
  private final CodedInputStream floats;
  private final CodedInputStream doubles;
  private final CodedInputStream strings;
  private final CodedInputStream tables;
  private final CodedInputStream objects;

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
      List<SavedObject> savedObjects)
      throws IOException {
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

  private static <V> V[] readPool(BlockColumns block, GraphBuilder<V, ?> builder)
      throws IOException {
    // A copy, so that a string which lives on does not keep the other columns with it.
    int start = block.start(Block.STRING_BYTES_FIELD_NUMBER);
    byte[] text =
        Arrays.copyOfRange(block.bytes, start, start + block.size(Block.STRING_BYTES_FIELD_NUMBER));
    CodedInputStream lengths = block.open(Block.STRING_LENGTHS_FIELD_NUMBER);
    V[] pool = builder.array(block.strings());
    int offset = 0;
    for (int i = 0; i < pool.length; i++) {
      int length = below(text.length - offset + 1, lengths.readRawVarint32(), "string length");
      pool[i] = builder.string(text, offset, length);
      offset += length;
    }
    require(offset == text.length && lengths.isAtEnd(), "a block has text that no string uses");
    return pool;
  }

  /** Fills the block's tables, the first of which has that number. */
  void read(int first) throws IOException {
    for (int table = first; !sizes.isAtEnd(); table++) {
      readTable(table);
    }
    boolean spent = nextTag == tagsEnd && nextString == pool.length;
    for (CodedInputStream column : List.of(integers, floats, doubles, strings, tables, objects)) {
      spent &= column.isAtEnd();
    }
    require(spent, "a block has values that no table uses");
  }

  private void readTable(int table) throws IOException {
    int length = count();
    references = false;
    Shape<S> shape = readShape(length);
    require(
        (long) length + shape.size < tagsEnd - nextTag, "a table claims more values than follow");

    V metatable = metatable();

    V[] items = length == 0 ? none : builder.array(length);
    int holes = read(items);
    require(length == 0 || items[length - 1] != null, "a sequence ends in nil");
    V[] values = shape.size == 0 ? none : builder.array(shape.size);
    require(read(values) == 0, "a field is nil");
    builder.fill(table, metatable, items, holes, shape.keys, values, references);
  }

  private @Nullable V metatable() throws IOException {
    boolean referenceKeys = references;
    references = false;
    boolean named = bytes[nextTag] == Tag.OBJECT_VALUE;
    V metatable = value();
    require(
        named
            ? savedObjects.get(object).getKind() == SavedObject.Kind.TABLE
            : metatable == null || references,
        "a metatable is not a table");
    references = referenceKeys;
    return metatable;
  }

  private int count() throws IOException {
    return below(tagsEnd - nextTag, sizes.readRawVarint32(), "number of values");
  }

  private Shape<S> readShape(int length) throws IOException {
    int code = sizes.readRawVarint32();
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
  private int read(V[] values) throws IOException {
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

  private @Nullable V value() throws IOException {
    return switch (bytes[nextTag++]) {
      case Tag.NIL_VALUE -> null;
      case Tag.FALSE_VALUE -> builder.bool(false);
      case Tag.TRUE_VALUE -> builder.bool(true);
      case Tag.INTEGER_VALUE -> integer(integers.readSInt32());
      case Tag.FLOAT_VALUE -> number(floats.readFloat());
      case Tag.DOUBLE_VALUE -> number(doubles.readDouble());
      case Tag.NEW_STRING_VALUE -> pool[below(pool.length, nextString++, "string")];
      case Tag.STRING_VALUE -> pool[below(nextString, strings.readRawVarint32(), "string")];
      case Tag.NEXT_TABLE_VALUE -> table(nextTable);
      case Tag.TABLE_VALUE -> table(tables.readRawVarint32());
      case Tag.OBJECT_VALUE -> object(objects.readRawVarint32());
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
