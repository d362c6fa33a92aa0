package dev.keepsake.format.internal.view;

import static dev.keepsake.format.SavedValue.Nil.NIL;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.format.SavedValue;
import dev.keepsake.format.spi.BodyReader;
import dev.keepsake.format.spi.GraphBuilder;
import dev.keepsake.format.spi.Heap;
import dev.keepsake.format.spi.proto.Code;
import dev.keepsake.format.spi.proto.Manifest;
import dev.keepsake.format.spi.proto.Origin;
import dev.keepsake.format.spi.proto.SavedObject;
import dev.keepsake.format.text.PathSyntax;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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

  private GraphReader(Manifest manifest, int tableCount, boolean applyChanges) {
    List<TableNode> all = new ArrayList<>();
    while (all.size() < tableCount) {
      addTable(all);
    }
    manifest.getOriginsList().forEach(origin -> all.get(origin.getTable()).origin = origin);
    objects = new ObjectNode[manifest.getObjectsCount()];
    for (int i = 0; i < objects.length; i++) {
      ObjectNode object = new ObjectNode();
      object.define(manifest.getObjects(i));
      for (Part part :
          object.saved().getContents() == 0 ? List.<Part>of() : List.of(Part.values())) {
        if (part.of(object.saved()) > 0) {
          object.parts.put(part, all.get(part.of(object.saved())));
        }
      }
      if (applyChanges && !object.parts.isEmpty()) {
        object.current = addTable(all);
        object.current.origin =
            Origin.newBuilder().addAllPaths(object.names()).setChanged(object.isChanged()).build();
      }
      objects[i] = object;
    }
    tables = all.toArray(TableNode[]::new);
  }

  private static TableNode addTable(List<TableNode> all) {
    TableNode table = new TableNode();
    table.number = all.size();
    all.add(table);
    return table;
  }

  /**
   * Reads a save.
   *
   * @param applyChanges whether to show each definition that the game holds as one table, with
   *     play's changes on top. Only a graph without that can be written again
   */
  public static Graph read(SaveFile file, SaveLimits limits, boolean applyChanges) {
    BodyReader body = new BodyReader(file, limits);
    Manifest manifest = body.manifest();
    GraphReader reader = new GraphReader(manifest, body.tableCount(), applyChanges);
    body.read(reader);
    if (applyChanges
        && Stream.of(reader.objects)
            .anyMatch(each -> each.code != null && each.code.getKind() == Code.Kind.REMOVED)) {
      Stream.of(reader.tables).forEach(TableNode::dropRemovedKeys);
    }

    Iterator<SavedValue> set = reader.tables[0].items().iterator();
    Map<SavedValue, SavedValue> roots = new LinkedHashMap<>();
    manifest
        .getVariablesList()
        .forEach(
            each ->
                roots.put(SavedValue.Text.of(each.getName()), each.getUnset() ? NIL : set.next()));
    Map<String, ObjectNode> held = new LinkedHashMap<>();
    for (ObjectNode object : reader.objects) {
      if (!object.parts.isEmpty()) {
        held.put(addRoots(object, roots), object);
      }
    }
    TableNode root = new TableNode();
    root.setFields(roots);
    root.firstDefinition = manifest.getVariablesCount();
    reader.tables[0] = root;
    return new Graph(manifest, reader.tables, held);
  }

  /** Makes paths start at a held definition, and returns the name that they start with. */
  private static String addRoots(ObjectNode object, Map<SavedValue, SavedValue> roots) {
    String wanted = PathSyntax.respelled(PathSyntax.display(object.names()));
    String name = wanted;
    for (int n = roots.size(); isTaken(name, roots); n++) {
      name = wanted + PathSyntax.part("definition", n);
    }
    if (object.current != null) {
      object.applyChanges(object.current);
      roots.put(SavedValue.Text.of(name), object.current);
    } else {
      for (Map.Entry<Part, TableNode> part : object.parts.entrySet()) {
        roots.put(SavedValue.Text.of(name + part.getKey().step), part.getValue());
      }
    }
    return name;
  }

  private static boolean isTaken(String name, Map<SavedValue, SavedValue> roots) {
    return Stream.of(Part.values())
        .anyMatch(part -> roots.containsKey(SavedValue.Text.of(name + part.step)));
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
    ObjectNode object = objects[position];
    return object.current != null && object.saved().getRole() == SavedObject.Role.DATA
        ? object.current
        : object;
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
