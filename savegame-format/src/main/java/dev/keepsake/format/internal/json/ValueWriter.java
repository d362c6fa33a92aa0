package dev.keepsake.format.internal.json;

import static dev.keepsake.format.SavedValue.Nil.NIL;

import dev.keepsake.format.SavedValue;
import dev.keepsake.format.internal.view.Homes;
import dev.keepsake.format.internal.view.ObjectNode;
import dev.keepsake.format.internal.view.Place;
import dev.keepsake.format.internal.view.TableNode;
import dev.keepsake.format.internal.view.TextNode;
import dev.keepsake.format.spi.proto.Origin;
import dev.keepsake.format.text.JsonOut;
import dev.keepsake.format.text.PathSyntax;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;

/** Writes values. A table stands in full at its home, and is a {@code $ref} anywhere else. */
final class ValueWriter {
  /** Deeper tables go to the end of the export, which bounds this recursion and any reader's. */
  private static final int MAX_NESTING = 24;

  private static final int MAX_ID_STEPS = 8;

  final KeyOrders orders = new KeyOrders();
  final Queue<TableNode> postponed = new ArrayDeque<>();
  final Map<ObjectNode, String> objects = new LinkedHashMap<>();

  /** The long strings that several places hold, with their labels. */
  private final Map<TextNode, String> longTexts = new HashMap<>();

  private final Set<String> objectIds = new HashSet<>();
  private final Homes homes;
  private final JsonOut out;

  ValueWriter(Homes homes, JsonOut out) {
    this.homes = homes;
    this.out = out;
  }

  static String escape(String key) {
    return key.startsWith("$") ? "$" + key : key;
  }

  void slot(TableNode holder, int slot, int nesting) throws IOException {
    if (!(holder.at(slot) instanceof TableNode table)) {
      leaf(holder.at(slot));
    } else if (homes.isLink(holder, slot)) {
      out.tagged("$ref", id(table));
    } else if (nesting >= MAX_NESTING) {
      postponed.add(table);
      out.tagged("$ref", id(table));
    } else {
      table(table, homes.isShared(table), nesting + 1);
    }
  }

  /** Writes a value that is not a table. */
  void leaf(SavedValue value) throws IOException {
    if (value instanceof SavedValue.Num number) {
      out.number(number.value());
    } else if (value instanceof TextNode text && homes.isRepeated(text)) {
      repeated(text);
    } else if (value instanceof TextNode text) {
      text(text);
    } else if (value instanceof ObjectNode object) {
      out.tagged("$object", id(object));
    } else {
      out.value(value instanceof SavedValue.Bool bool ? bool.value() : null);
    }
  }

  void text(TextNode text) throws IOException {
    if (text.isUtf8()) {
      out.value(text.value());
    } else {
      out.tagged("$bytes", text.bytes());
    }
  }

  /** A long string stands in full at the first place that holds it, and is a {@code $ref} later. */
  private void repeated(TextNode text) throws IOException {
    String known = longTexts.get(text);
    if (known != null) {
      out.tagged("$ref", known);
      return;
    }
    String id = "<text " + (longTexts.size() + 1) + ">";
    longTexts.put(text, id);
    out.object(
        true,
        () -> {
          out.name("$id").value(id);
          out.name("$text");
          text(text);
        });
  }

  String id(ObjectNode object) {
    return objects.computeIfAbsent(object, this::newId);
  }

  private String newId(ObjectNode object) {
    String id =
        object
            .javaText()
            .or(object::codec)
            .orElseGet(
                () -> object.names().isEmpty() ? "unsaved" : PathSyntax.display(object.names()));
    while (!objectIds.add(id)) {
      id += " " + objectIds.size();
    }
    return id;
  }

  private String id(TableNode table) {
    Place home = homes.of(table);
    return home.depth() <= MAX_ID_STEPS ? home.toString() : Place.byNumber(table);
  }

  void table(TableNode table, boolean withId, int nesting) throws IOException {
    Origin origin = table.origin();
    boolean plain = !withId && origin == null && table.metatable() == NIL;
    if (plain && table.length() > 0 && table.keys().isEmpty()) {
      items(table, nesting);
      return;
    }
    out.object(
        false,
        () -> {
          if (withId) {
            out.name("$id").value(id(table));
          }
          if (origin != null) {
            out.name("$origin").object(true, () -> origin(origin));
          }
          if (table.metatable() != NIL) {
            out.name("$metatable");
            slot(table, TableNode.METATABLE, nesting);
          }
          if (table.length() > 0) {
            out.name("$items");
            items(table, nesting);
          }
          if (table.keys().stream()
              .allMatch(key -> key instanceof TextNode text && !text.isLong() && text.isUtf8())) {
            members(table, nesting);
          } else {
            out.name("$entries").array(false, () -> entries(table, nesting));
          }
        });
  }

  private void origin(Origin origin) throws IOException {
    out.name("names").value(origin.getPathsList());
    out.name("changed").value(origin.getChanged());
    out.name("copy").value(origin.getCopy());
  }

  private void items(TableNode table, int nesting) throws IOException {
    boolean flat =
        table.items().stream()
            .noneMatch(
                item ->
                    item instanceof TableNode
                        || (item instanceof TextNode text && !text.isShort()));
    out.array(
        flat,
        () -> {
          for (int slot = 1; slot <= table.length(); slot++) {
            slot(table, slot, nesting);
          }
        });
  }

  private void members(TableNode table, int nesting) throws IOException {
    List<SavedValue> keys = table.keys();
    if (keys.size() > 1 && !orders.orderOf(keys).equals(keys)) {
      out.name("$order").value(names(keys));
    }
    for (int i = 0; i < keys.size(); i++) {
      out.name(escape(((TextNode) keys.get(i)).value()));
      slot(table, table.valueSlot(i), nesting);
    }
  }

  static List<String> names(List<SavedValue> keys) {
    return keys.stream().map(key -> ((TextNode) key).value()).toList();
  }

  private void entries(TableNode table, int nesting) throws IOException {
    for (int i = 0; i < table.keys().size(); i++) {
      int slot = table.valueSlot(i);
      out.array(
          true,
          () -> {
            slot(table, slot - 1, nesting);
            slot(table, slot, nesting);
          });
    }
  }
}
