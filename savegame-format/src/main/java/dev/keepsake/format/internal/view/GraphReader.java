package dev.keepsake.format.internal.view;

import static dev.keepsake.format.SavedValue.Nil.NIL;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.format.SavedValue;
import dev.keepsake.format.spi.BodyReader;
import dev.keepsake.format.spi.GraphBuilder;
import dev.keepsake.format.spi.Heap;
import dev.keepsake.format.spi.proto.Manifest;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Decodes a body into a {@link Graph}. */
public final class GraphReader implements GraphBuilder<SavedValue, SavedValue[]> {
  private static final SavedValue TRUE = new SavedValue.Bool(true);
  private static final SavedValue FALSE = new SavedValue.Bool(false);
  private static final int SMALL = 1024;
  private static final SavedValue[] SMALL_NUMBERS =
      IntStream.range(-SMALL, SMALL).mapToObj(SavedValue.Num::new).toArray(SavedValue[]::new);

  private final TableNode[] tables;
  private final ObjectNode[] objects;

  private GraphReader(Manifest manifest, int tableCount) {
    tables = new TableNode[tableCount];
    for (int i = 0; i < tableCount; i++) {
      tables[i] = new TableNode();
      tables[i].number = i;
    }
    manifest.getOriginsList().forEach(origin -> tables[origin.getTable()].origin = origin);
    objects = new ObjectNode[manifest.getObjectsCount()];
    for (int i = 0; i < objects.length; i++) {
      objects[i] = new ObjectNode();
      objects[i].define(manifest.getObjects(i));
    }
  }

  public static Graph read(SaveFile file, SaveLimits limits) {
    BodyReader body = new BodyReader(file, limits);
    Manifest manifest = body.manifest();
    GraphReader reader = new GraphReader(manifest, body.tableCount());
    body.read(reader);

    Iterator<SavedValue> set = reader.tables[0].items().iterator();
    SavedValue[] names = new SavedValue[manifest.getVariablesCount()];
    SavedValue[] values = new SavedValue[names.length];
    for (int i = 0; i < names.length; i++) {
      names[i] = new TextNode(manifest.getVariables(i).getNameBytes().toByteArray());
      values[i] = manifest.getVariables(i).getUnset() ? NIL : set.next();
    }
    reader.tables[0] = new TableNode();
    reader.tables[0].setFields(names, values);
    return new Graph(manifest, reader.tables);
  }

  /** Returns a number, shared if it is small and whole. Lua here has no negative zero. */
  public static SavedValue numberOf(double value) {
    return value == (int) value && value >= -SMALL && value < SMALL
        ? SMALL_NUMBERS[(int) value + SMALL]
        : new SavedValue.Num(value);
  }

  public static SavedValue boolOf(boolean value) {
    return value ? TRUE : FALSE;
  }

  @Override
  public SavedValue bool(boolean value) {
    return boolOf(value);
  }

  @Override
  public boolean isNumber(SavedValue value, double number) {
    return value instanceof SavedValue.Num known && Double.compare(known.value(), number) == 0;
  }

  @Override
  public SavedValue number(double value) {
    return numberOf(value);
  }

  @Override
  public SavedValue string(byte[] bytes, int offset, int length) {
    return new TextNode(bytes, offset, length);
  }

  @Override
  public SavedValue table(int number) {
    return tables[number];
  }

  @Override
  public SavedValue object(int position) {
    return objects[position];
  }

  @Override
  public SavedValue[] array(int length) {
    return new SavedValue[length];
  }

  @Override
  public SavedValue[] shape(SavedValue[] keys) {
    Set<SavedValue> seen = new HashSet<>();
    for (SavedValue key : keys) {
      if (!Heap.add(seen, key)) {
        throw SaveException.damaged("a table has a key twice");
      }
    }
    return keys;
  }

  @Override
  public void fill(
      int table,
      @Nullable SavedValue metatable,
      SavedValue[] items,
      int holes,
      SavedValue[] shape,
      SavedValue[] values,
      boolean references) {
    if (holes > 0) {
      Arrays.setAll(items, i -> Objects.requireNonNullElse(items[i], NIL));
    }
    tables[table].setMetatable(Objects.requireNonNullElse(metatable, NIL));
    tables[table].setItems(items);
    tables[table].setFields(shape, values);
  }
}
