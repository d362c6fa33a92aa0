package dev.keepsake.format.internal.view;

import dev.keepsake.format.SavedValue;
import dev.keepsake.format.spi.Heap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Hashes the shape of each variable. A shape is a set of facts of the form "a table under the key
 * {@code bag} has a number under {@code gold}". Being a set, it ignores counts and order, and needs
 * no care for cycles.
 */
public final class ShapeHashes {
  /** Keys that are more than this, or are not names, are data: only their type counts. */
  private static final int MAX_FIELDS = 64;

  private ShapeHashes() {}

  public static String[] ofVariables(Graph graph, Homes homes) {
    long[] hashes = new long[graph.root().keys.length];
    List<Set<Long>> facts = Stream.<Set<Long>>generate(HashSet::new).limit(hashes.length).toList();
    for (TableNode table : homes.order().subList(1, homes.order().size())) {
      Place home = homes.of(table);
      int variable = home.variableIndex();
      // The variable's own name is left out, so that a renamed variable keeps its shape.
      long context = home.parent == null ? 0 : label(home.holder, home.slot);
      long previous = 0;
      for (int slot = 0; slot < table.slots(); slot++) {
        if (table.at(slot) != SavedValue.Nil.NIL && !table.isKey(slot)) {
          long fact = mix(mix(context, label(table, slot)), type(table.at(slot)).hashCode());
          if (fact != previous && Heap.add(facts.get(variable), fact)) {
            hashes[variable] += fact;
          }
          previous = fact;
        }
      }
    }
    String[] shapes = new String[hashes.length];
    for (int i = 0; i < shapes.length; i++) {
      SavedValue value = graph.root().values[i];
      long hash = value instanceof TableNode table ? hashes[homes.of(table).variableIndex()] : 0;
      shapes[i] =
          value instanceof TableNode table
              ? (table.javaClass().isPresent() ? "userdata:" : "table:")
                  + HexFormat.of().toHexDigits(hash)
              : value.type();
    }
    return shapes;
  }

  private static long label(TableNode table, int slot) {
    if (slot == TableNode.METATABLE || table.isKey(slot)) {
      return slot == TableNode.METATABLE ? 1 : 2;
    } else if (slot <= table.length()) {
      return "number".hashCode();
    }
    SavedValue key = table.keyOf(slot);
    boolean field =
        table.keys.length <= MAX_FIELDS && key instanceof TextNode text && text.isName();
    return field ? key.toString().hashCode() : key.type().hashCode();
  }

  /** A class or a codec is part of a shape. Which function a field holds is only its value. */
  private static String type(SavedValue value) {
    if (value instanceof ObjectNode object && object.java != null) {
      return object.java.getName();
    } else if (value instanceof ObjectNode object) {
      return object
          .codec()
          .orElseGet(() -> object.type().equals("table") ? object.names().get(0) : object.type());
    }
    return value.type();
  }

  private static long mix(long first, long second) {
    long mixed = (first * 0x9E3779B97F4A7C15L + second) * 0xBF58476D1CE4E5B9L;
    mixed = (mixed ^ (mixed >>> 29)) * 0x94D049BB133111EBL;
    return mixed ^ (mixed >>> 32);
  }
}
