package dev.keepsake.format.spi;

import com.google.protobuf.CodedOutputStream;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.format.spi.proto.Block.Tag;
import dev.keepsake.format.spi.proto.SavedObject;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes one block. For each table, call one of the {@code begin} methods, then give its values in
 * the order that {@code savegame.proto} describes.
 */
public final class BlockWriter implements SequenceWriter.Packed {
  /**
   * A writer should end its block once it holds about this many values. Larger blocks divide less
   * evenly between cores, and smaller ones compress less well.
   */
  public static final int VALUES_PER_BLOCK = 1 << 15;

  /** The most keys in a shape that is used again. They must all be strings. */
  public static final int MAX_REUSED_KEYS = 64;

  /** The most binary places in a number that is written as a step. */
  static final int MAX_SHIFT = 32;

  static final int NO_SHAPE = 0;
  static final int NEW_SHAPE = 1;
  static final int FIRST_REUSED_SHAPE = 2;

  private final Column sizes = new Column();
  private final Column tags = new Column();
  private final Column integers = new Column();
  private final Column floats = new Column();
  private final Column doubles = new Column();
  private final StringPool pool = new StringPool();
  private final Column strings = new Column();
  private final Column tables = new Column();
  private final Column objects = new Column();
  private final Column repeats = new Column();
  private final Column stretches = new Column();
  private final Column steps = new Column();

  private final SaveLimits limits;

  /** Each use of a long string, in order. */
  final List<LongStrings.Run> longStrings = new ArrayList<>();

  private int tableCount;
  private int shapeCount;
  private int nextTable;

  BlockWriter(SaveLimits limits) {
    this.limits = limits;
    tags.reserve(1024);
  }

  /** Whether an object can be a table. A codec's value can: a data asset is one. */
  public static boolean mayBeMetatable(SavedObject object) {
    return object.getKind() == SavedObject.Kind.TABLE
        || object.getKind() == SavedObject.Kind.ENCODED
        || object.getKind() == SavedObject.Kind.UNSAVED;
  }

  /** Begins a table that has only a sequence. */
  public void beginList(int length) {
    begin(length, NO_SHAPE);
  }

  /** Begins a table whose keys come next, and returns the number of their shape. */
  public int beginNewShape(int length, int keys) {
    begin(length, NEW_SHAPE);
    sizes.varint(keys);
    return shapeCount++;
  }

  /** Begins a table with the keys of an earlier one in this block. */
  public void beginShape(int length, int shape) {
    begin(length, FIRST_REUSED_SHAPE + shape);
  }

  private void begin(int length, int shape) {
    tableCount++;
    sizes.varint(length);
    sizes.varint(shape);
  }

  public void nil() {
    tags.tag(Tag.NIL_VALUE);
  }

  public void bool(boolean value) {
    tags.tag(value ? Tag.TRUE_VALUE : Tag.FALSE_VALUE);
  }

  public void integer(int value) {
    tags.tag(Tag.INTEGER_VALUE);
    integers.varint(CodedOutputStream.encodeZigZag32(value));
  }

  public void number(double value) {
    if (value == (int) value) {
      integer((int) value);
    } else if (value == (float) value) {
      tags.tag(Tag.FLOAT_VALUE);
      floats.fixed32(Float.floatToRawIntBits((float) value));
    } else {
      tags.tag(Tag.DOUBLE_VALUE);
      doubles.fixed64(Double.doubleToLongBits(value));
    }
  }

  /** Writes a string. Equal strings should come with the same {@code hash}, of any kind. */
  public void string(byte[] bytes, int offset, int length, int hash) {
    if (length >= LongStrings.SHORTEST) {
      tags.tag(Tag.LONG_STRING_VALUE);
      longStrings.add(new LongStrings.Run(bytes, offset, length));
      return;
    }
    limits.check((long) pool.size() + length, 0);
    int earlier = pool.intern(bytes, offset, length, hash);
    if (earlier < 0) {
      tags.tag(Tag.NEW_STRING_VALUE);
    } else {
      tags.tag(Tag.STRING_VALUE);
      strings.varint(earlier);
    }
  }

  /** Writes a reference to a table. Numbering tables as they are first met takes least room. */
  public void table(int number) {
    if (number == nextTable) {
      tags.tag(Tag.NEXT_TABLE_VALUE);
    } else {
      tags.tag(Tag.TABLE_VALUE);
      tables.varint(number);
    }
    nextTable = Math.max(nextTable, number + 1);
  }

  /** Writes a reference to one of the manifest's objects. */
  public void object(int position) {
    tags.tag(Tag.OBJECT_VALUE);
    objects.varint(position);
  }

  @Override
  public void repeat(int times) {
    tags.tag(Tag.REPEAT_VALUE);
    repeats.varint(times);
  }

  @Override
  public void steps(int[] scaled, int count, int shift, int width) {
    tags.tag(Tag.STEPS_VALUE);
    for (int part : new int[] {count, shift, width, scaled[0]}) {
      stretches.varint(CodedOutputStream.encodeZigZag32(part));
    }
    int at = steps.extend(count * width);
    byte[] bytes = steps.array();
    for (int i = 0; i < count; i++) {
      int step = i == 0 ? 0 : scaled[i] - scaled[i - 1];
      for (int place = width - 1; place >= 0; place--, step >>= Byte.SIZE) {
        bytes[at + i * width + place] = (byte) step;
      }
    }
  }

  int tableCount() {
    return tableCount;
  }

  /** Returns the block's fields, in the order of their numbers. */
  List<Column> columns() {
    StringPool.Columns text = pool.columns();
    return List.of(
        sizes,
        tags,
        integers,
        floats,
        doubles,
        text.lengths(),
        text.bytes(),
        strings,
        tables,
        objects,
        repeats,
        stretches,
        steps,
        text.ended());
  }
}
