package dev.keepsake.format.internal.view;

import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.format.SavedValue;
import dev.keepsake.format.spi.BlockWriter;
import dev.keepsake.format.spi.BodyWriter;
import dev.keepsake.format.spi.Parallel;
import dev.keepsake.format.spi.SequenceWriter;
import dev.keepsake.format.spi.proto.Manifest;
import dev.keepsake.format.spi.proto.SavedObject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Encodes new {@link TableNode}s as a body, and numbers them as it meets them. */
public final class GraphWriter {
  private final Manifest.Builder manifest;
  private final BodyWriter body;
  private final List<TableNode> tables = new ArrayList<>();
  private final Map<ObjectNode, Integer> objects = new HashMap<>();
  private final Map<List<SavedValue>, Integer> shapes = new HashMap<>();
  private BlockWriter block;
  private SequenceWriter<SavedValue> sequences;

  private GraphWriter(Manifest.Builder manifest, SaveLimits limits) {
    this.manifest = manifest;
    body = new BodyWriter(limits);
    beginBlock();
  }

  private void beginBlock() {
    block = body.newBlock();
    sequences = new SequenceWriter<>(block, new NodeItems(this::value));
    shapes.clear();
  }

  /**
   * Returns a save of what the values reach.
   *
   * @param manifest has the variables, and gets the objects and origins
   * @param values one for each variable that is set
   * @param held the definitions that the game holds
   */
  public static SaveFile write(
      SaveHeader header,
      byte[] thumbnail,
      Manifest.Builder manifest,
      List<SavedValue> values,
      Collection<ObjectNode> held,
      SaveLimits limits) {
    TableNode root = new TableNode();
    root.setItems(values.toArray(SavedValue[]::new));
    GraphWriter writer = new GraphWriter(manifest, limits);
    return writer.body.finish(
        header, thumbnail, manifest, writer.blocks(root, held), Parallel.cores());
  }

  /** Writes a graph that was read, and numbers its tables anew. */
  public static SaveFile rewrite(SaveHeader header, Graph graph, SaveLimits limits) {
    Stream.of(graph.tables()).forEach(table -> table.number = 0);
    Manifest.Builder manifest =
        graph.manifest().toBuilder().clearObjects().clearOrigins().clearLongStringUses();
    List<SavedValue> set =
        graph.variables().values().stream().filter(each -> each != SavedValue.Nil.NIL).toList();
    return write(header, new byte[0], manifest, set, graph.held().values(), limits);
  }

  private List<BodyWriter.Compressed> blocks(TableNode root, Collection<ObjectNode> held) {
    List<BodyWriter.Compressed> blocks = new ArrayList<>();
    tables.add(root);
    held.forEach(this::positionOf);
    long values = 0;
    for (int i = 0; i < tables.size(); i++) {
      table(tables.get(i));
      values += tables.get(i).slots();
      if (values >= BlockWriter.VALUES_PER_BLOCK || i == tables.size() - 1) {
        blocks.add(body.compress(block));
        beginBlock();
        values = 0;
      }
    }
    return blocks;
  }

  private void table(TableNode table) {
    if (table.origin != null) {
      manifest.addOrigins(table.origin.toBuilder().setTable(table.number));
    }
    boolean reusable =
        table.keys.length <= BlockWriter.MAX_REUSED_KEYS
            && Arrays.stream(table.keys).allMatch(TextNode.class::isInstance);
    Integer earlier = reusable ? shapes.get(table.keys()) : null;
    if (table.keys.length == 0) {
      block.beginList(table.length());
    } else if (earlier != null) {
      block.beginShape(table.length(), earlier);
    } else {
      int shape = block.beginNewShape(table.length(), table.keys.length);
      if (reusable) {
        shapes.put(table.keys(), shape);
      }
      table.keys().forEach(this::value);
    }
    value(table.metatable);
    sequences.write(table.items, table.length());
    table.values().forEach(this::value);
  }

  private void value(SavedValue value) {
    if (value instanceof SavedValue.Num number) {
      block.number(number.value());
    } else if (value instanceof TextNode text) {
      text.writeTo(block);
    } else if (value instanceof SavedValue.Bool bool) {
      block.bool(bool.value());
    } else if (value instanceof TableNode table) {
      block.table(numberOf(table));
    } else if (value instanceof ObjectNode object) {
      block.object(positionOf(object));
    } else {
      block.nil();
    }
  }

  private int numberOf(TableNode table) {
    if (table.number == 0) {
      table.number = tables.size();
      tables.add(table);
    }
    return table.number;
  }

  private int positionOf(ObjectNode object) {
    return objects.computeIfAbsent(
        object,
        unused -> {
          SavedObject.Builder saved = object.saved().toBuilder();
          object.parts.forEach((part, table) -> part.set(saved, numberOf(table)));
          return manifest.addObjects(saved).getObjectsCount() - 1;
        });
  }
}
