package dev.keepsake.format.internal.view;

import static dev.keepsake.format.SavedValue.Nil.NIL;

import dev.keepsake.format.SavedValue;
import dev.keepsake.format.spi.proto.Code;
import dev.keepsake.format.spi.proto.JavaType;
import dev.keepsake.format.spi.proto.Origin;
import dev.keepsake.format.text.Literals;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A table, which is filled once and then never changes. Everything that it holds has a slot: 0 is
 * the metatable, 1 to the length are the sequence, and then come each other key and its value.
 */
public final class TableNode implements SavedValue.Table {
  public static final int METATABLE = 0;
  private static final SavedValue[] NONE = {};
  private static final Set<String> HASHED =
      Set.of(
          "java.util.HashSet",
          "java.util.Set.of",
          "java.util.HashMap",
          "java.util.Map.of",
          "java.util.IdentityHashMap",
          "java.util.concurrent.ConcurrentHashMap");

  int number;
  SavedValue metatable = NIL;
  SavedValue[] items = NONE;

  /** Tables with the same keys often share this array. */
  SavedValue[] keys = NONE;

  SavedValue[] values = NONE;
  @Nullable Origin origin;

  /** In the root, the position of the first key that names a definition and not a variable. */
  int firstDefinition = Integer.MAX_VALUE;

  public void setItems(SavedValue[] items) {
    this.items = items;
  }

  public void setFields(Map<SavedValue, SavedValue> fields) {
    setFields(fields.keySet().toArray(NONE), fields.values().toArray(NONE));
  }

  public void setFields(SavedValue[] keys, SavedValue[] values) {
    this.keys = keys;
    this.values = values;
  }

  /** Replaces each item, key and value by what the function gives for it. */
  public void replace(UnaryOperator<SavedValue> replacement) {
    for (SavedValue[] part : List.of(items, keys, values)) {
      Arrays.setAll(part, i -> replacement.apply(part[i]));
    }
  }

  /** Drops the removed keys that a save lists only so that {@code next} can go on from them. */
  void dropRemovedKeys() {
    Map<SavedValue, SavedValue> fields = fields();
    if (fields
        .values()
        .removeIf(
            value ->
                value instanceof ObjectNode mark
                    && mark.code != null
                    && mark.code.getKind() == Code.Kind.REMOVED)) {
      setFields(fields);
    }
  }

  public void setMetatable(SavedValue metatable) {
    this.metatable = metatable;
  }

  public void setOrigin(@Nullable Origin origin) {
    this.origin = origin;
  }

  public @Nullable Origin origin() {
    return origin;
  }

  /** A new map of the keys outside the sequence, in order. */
  public Map<SavedValue, SavedValue> fields() {
    Map<SavedValue, SavedValue> fields = new LinkedHashMap<>();
    for (int i = 0; i < keys.length; i++) {
      fields.put(keys[i], values[i]);
    }
    return fields;
  }

  public int slots() {
    return 1 + items.length + 2 * keys.length;
  }

  public int valueSlot(int field) {
    return items.length + 2 + 2 * field;
  }

  /** The position among the keys of a slot that is past the sequence. */
  int field(int slot) {
    return (slot - items.length - 1) / 2;
  }

  boolean isKey(int slot) {
    return slot > items.length && (slot - items.length) % 2 == 1;
  }

  /** How many entries there are, holes included. */
  int entries() {
    return items.length + keys.length;
  }

  int entrySlot(int entry) {
    return entry < items.length ? entry + 1 : valueSlot(entry - items.length);
  }

  public SavedValue at(int slot) {
    if (slot <= items.length) {
      return slot == METATABLE ? metatable : items[slot - 1];
    }
    return (isKey(slot) ? keys : values)[field(slot)];
  }

  /** The key of the value in a slot. */
  SavedValue keyOf(int slot) {
    return slot <= items.length ? new SavedValue.Num(slot) : keys[field(slot)];
  }

  /** The slot of a key in the sequence, or -1. */
  int itemSlot(SavedValue key) {
    double index = key instanceof SavedValue.Num number ? number.value() : 0;
    return index >= 1 && index <= items.length && index == (int) index ? (int) index : -1;
  }

  /** The slot of a key's value, or -1. */
  int slotOf(SavedValue key) {
    int slot = itemSlot(key);
    int field = slot < 0 ? keys().indexOf(key) : -1;
    return field < 0 ? slot : valueSlot(field);
  }

  @Override
  public String type() {
    Code code = metatable instanceof ObjectNode mark ? mark.code : null;
    return code == null
        ? (javaClass().isPresent() ? "userdata" : "table")
        : switch (code.getKind()) {
          case CLOSURE, WRAP, GMATCH -> "function";
          case COROUTINE -> "thread";
          default -> "table";
        };
  }

  @Override
  public int number() {
    return number;
  }

  @Override
  public int length() {
    return items.length;
  }

  @Override
  public List<SavedValue> items() {
    return Collections.unmodifiableList(Arrays.asList(items));
  }

  @Override
  public List<SavedValue> keys() {
    return Collections.unmodifiableList(Arrays.asList(keys));
  }

  @Override
  public List<SavedValue> values() {
    return Collections.unmodifiableList(Arrays.asList(values));
  }

  @Override
  public SavedValue get(SavedValue key) {
    int slot = slotOf(key);
    return slot < 0 ? NIL : at(slot);
  }

  @Override
  public SavedValue metatable() {
    return metatable;
  }

  @Override
  public List<String> names() {
    return origin == null ? List.of() : origin.getPathsList();
  }

  @Override
  public Optional<String> javaClass() {
    return metatable instanceof ObjectNode mark ? mark.javaText() : Optional.empty();
  }

  /**
   * Whether it is one of Java's sets or maps whose order follows hash codes, and so is no state.
   */
  boolean isHashed() {
    return javaType().filter(type -> HASHED.contains(type.getName())).isPresent();
  }

  /** For the fields or items of a Java object, what its metatable says of its class. */
  public Optional<JavaType> javaType() {
    return Optional.ofNullable(metatable instanceof ObjectNode mark ? mark.java : null);
  }

  @Override
  public String toString() {
    String sequence = items.length == 0 ? "" : Literals.count(items.length, "item");
    String fields = keys.length == 0 ? "" : Literals.count(keys.length, "field");
    if (metatable instanceof ObjectNode mark && mark.code != null) {
      boolean waits =
          mark.code.getKind() == Code.Kind.COROUTINE
              && items.length > 0
              && items[items.length - 1] instanceof TableNode call
              && call.metatable instanceof ObjectNode;
      return waits
          ? "<coroutine in "
              + ((TableNode) items[items.length - 1]).metatable.toString().substring(1)
          : mark.toString();
    }
    return javaClass().map(name -> name + " {").orElse("{")
        + sequence
        + (sequence.isEmpty() || fields.isEmpty() ? "" : ", ")
        + fields
        + "}";
  }
}
