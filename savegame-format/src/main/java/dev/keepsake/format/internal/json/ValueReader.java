package dev.keepsake.format.internal.json;

import static dev.keepsake.format.SavedValue.Nil.NIL;

import com.fasterxml.jackson.core.JsonToken;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.format.SavedValue;
import dev.keepsake.format.internal.json.JsonIn.Spot;
import dev.keepsake.format.internal.view.GraphReader;
import dev.keepsake.format.internal.view.ObjectNode;
import dev.keepsake.format.internal.view.TableNode;
import dev.keepsake.format.internal.view.TextNode;
import dev.keepsake.format.spi.BlockWriter;
import dev.keepsake.format.spi.Heap;
import dev.keepsake.format.spi.proto.Origin;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads the values that {@link ValueWriter} writes. */
final class ValueReader {
  /** How many values are read between looks at the heap, and about what each may take. */
  private static final int BATCH = 1 << 16;

  private static final int VALUE_BYTES = 128;

  final Labels<ObjectNode> objects = new Labels<>(ObjectNode::new);
  final KeyOrders orders = new KeyOrders();

  private final Labels<TableNode> tables = new Labels<>(TableNode::new);
  private final Map<SavedValue, Spot> classes = new LinkedHashMap<>();
  private final Map<String, SavedValue> names = new HashMap<>();

  /** Tables whose members wait for the document's key orders, which may come last. */
  private final List<TableNode> unordered = new ArrayList<>();

  private final List<TableNode> all = new ArrayList<>();

  /** A {@code $ref} may come before its {@code $text}, so an empty table stands for each string. */
  private final Map<SavedValue, SavedValue> texts = new IdentityHashMap<>();

  private final JsonIn in;
  private final SaveLimits limits;
  private long valueCount;

  ValueReader(JsonIn in, SaveLimits limits) {
    this.in = in;
    this.limits = limits;
  }

  static String unescape(String key) {
    return key.startsWith("$$") ? key.substring(1) : key;
  }

  SavedValue name(String name) {
    return names.computeIfAbsent(name, SavedValue.Text::of);
  }

  List<SavedValue> names() throws IOException {
    return in.list(() -> name(in.string()));
  }

  SavedValue value() throws IOException {
    if (++valueCount % BATCH == 0) {
      limits.check(0, all.size());
      Heap.require((long) BATCH * VALUE_BYTES + 8 * valueCount);
    }
    if (in.isNumber()) {
      return GraphReader.numberOf(in.number());
    } else if (in.isBool()) {
      return GraphReader.boolOf(in.bool());
    } else if (in.is(JsonToken.VALUE_STRING)) {
      return SavedValue.Text.of(in.string());
    } else if (in.is(JsonToken.VALUE_NULL)) {
      return NIL;
    }
    Draft draft = new Draft();
    if (in.is(JsonToken.START_ARRAY)) {
      draft.items = in.list(this::value);
    } else {
      in.members(draft::member);
    }
    return draft.finish();
  }

  /** Checks the references, and orders the keys, once the whole document has been read. */
  void finish() {
    tables.requireDefined("no table has the $id", "Give a table that $id, or remove the $ref.");
    objects.requireDefined("\"objects\" has no", "Add it there, or remove the $object.");
    classes.forEach(
        (value, spot) -> {
          if (value instanceof ObjectNode object
              ? !BlockWriter.mayBeMetatable(object.saved())
              : texts.containsKey(value)) {
            throw spot.mistake("expected a table as the metatable, found " + resolved(value));
          }
        });
    if (!texts.isEmpty()) {
      all.forEach(table -> table.replace(this::resolved));
    }
    unordered.forEach(table -> KeyOrders.arrange(table, orders.lookUp(table.keys())));
  }

  /** Once the document has been read, what a value stands for. */
  SavedValue resolved(SavedValue value) {
    return texts.getOrDefault(value, value);
  }

  /** An object's members, which may come in any order. */
  private final class Draft {
    private final Map<SavedValue, SavedValue> fields = new LinkedHashMap<>();
    private final Map<SavedValue, Spot> entries = new LinkedHashMap<>();
    private List<SavedValue> items = new ArrayList<>();
    private SavedValue metatable = NIL;
    private @Nullable List<SavedValue> order;
    private @Nullable Origin origin;
    private @Nullable TableNode labelled;
    private @Nullable SavedValue tagged;
    private @Nullable SavedValue text;
    private int members;

    void member(String name) throws IOException {
      switch (name) {
        case "$ref" -> tagged = tables.refer(in.string(), in);
        case "$object" -> tagged = objects.refer(in.string(), in);
        case "$bytes" -> tagged = new TextNode(in.base64());
        case "$number" -> tagged = GraphReader.numberOf(in.nonFinite());
        case "$id" -> labelled = tables.define(in.string(), in);
        case "$text" -> text = value();
        case "$items" -> items = in.list(ValueReader.this::value);
        case "$entries" -> in.list(this::entry);
        case "$order" -> order = names();
        case "$metatable" -> metatable = metatable();
        case "$origin" -> origin = origin();
        default -> {
          if (name.startsWith("$") && !name.startsWith("$$")) {
            throw in.unknown(
                name,
                "$id, $ref, $items, $entries, $order, $metatable, $origin, $object, $bytes, $text, $number; write a key that starts with $ as $$");
          }
          put(name(unescape(name)), value(), in::spot);
        }
      }
      if (++members > 1 && tagged != null) {
        throw in.mistake("$ref, $object, $bytes or $number must be the only member of its object");
      }
    }

    private void put(SavedValue key, SavedValue value, Supplier<Spot> spot) {
      if (value != NIL && fields.put(key, value) != null) {
        throw spot.get()
            .mistake(
                "the key "
                    + (key instanceof ObjectNode ? "of this entry" : key)
                    + " is given twice");
      }
    }

    private SavedValue entry() throws IOException {
      Spot spot = in.spot();
      List<SavedValue> pair = in.list(ValueReader.this::value);
      if (pair.size() != 2) {
        throw spot.mistake("expected a key and a value, found a list of " + pair.size());
      }
      SavedValue key = pair.get(0);
      if (key == NIL || key.equals(new SavedValue.Num(Double.NaN))) {
        throw spot.mistake("a key cannot be " + (key == NIL ? "null" : "NaN"));
      }
      put(key, pair.get(1), () -> spot);
      entries.put(key, spot);
      return key;
    }

    private SavedValue metatable() throws IOException {
      Spot spot = in.spot();
      SavedValue value = value();
      if (value instanceof ObjectNode || value instanceof TableNode) {
        classes.putIfAbsent(value, spot);
      } else if (value != NIL) {
        throw spot.mistake("expected a table as the metatable, found " + value);
      }
      return value;
    }

    private Origin origin() throws IOException {
      Origin.Builder read = Origin.newBuilder();
      in.members(
          name -> {
            switch (name) {
              case "names" -> read.addAllPaths(in.strings());
              case "changed" -> read.setChanged(in.bool());
              case "copy" -> read.setCopy(in.bool());
              default -> throw in.unknown(name, "names, changed, copy");
            }
          });
      return read.build();
    }

    SavedValue finish() {
      if (tagged != null) {
        return tagged;
      } else if (text != null) {
        return labelledText(text);
      }
      completeSequence();
      TableNode table = labelled == null ? new TableNode() : labelled;
      all.add(table);
      table.setMetatable(metatable);
      table.setOrigin(origin);
      table.setItems(items.toArray(SavedValue[]::new));
      table.setFields(fields);
      if (order != null) {
        KeyOrders.arrange(table, order);
      } else if (entries.isEmpty() && fields.size() > 1) {
        unordered.add(table);
      }
      return table;
    }

    private SavedValue labelledText(SavedValue string) {
      if (!(string instanceof TextNode) || labelled == null || members != 2) {
        throw in.mistake("$text must be a string, with an $id and no other member beside it");
      }
      texts.put(labelled, string);
      return string;
    }

    /** A sequence cannot end in nil, and takes every key that falls in it or comes next. */
    private void completeSequence() {
      while (!items.isEmpty() && items.get(items.size() - 1) == NIL) {
        items.remove(items.size() - 1);
      }
      for (int i = 0; !entries.isEmpty() && i <= items.size(); i++) {
        SavedValue key = GraphReader.numberOf(i + 1);
        SavedValue value = fields.remove(key);
        if (value != null && i == items.size()) {
          items.add(value);
        } else if (value != null && items.set(i, value) != NIL) {
          throw Objects.requireNonNull(entries.get(key))
              .mistake("the key " + key + " is in $items too");
        }
      }
    }
  }
}
