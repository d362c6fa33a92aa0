package dev.keepsake.format.internal.view;

import dev.keepsake.format.SavedValue;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Which table or userdata of the second save stands for which of the first, one to one. */
final class Pairing {
  /** Two values that stand for each other, and where they were first met. */
  record Pair(SavedValue a, SavedValue b, Place place) {}

  private final IdentityHashMap<SavedValue, Pair> byFirst = new IdentityHashMap<>();
  private final IdentityHashMap<SavedValue, Pair> bySecond = new IdentityHashMap<>();

  void add(Pair pair) {
    byFirst.put(pair.a, pair);
    bySecond.put(pair.b, pair);
  }

  @Nullable Pair ofFirst(SavedValue a) {
    return byFirst.get(a);
  }

  @Nullable Pair ofSecond(SavedValue b) {
    return bySecond.get(b);
  }

  /** For each entry of {@code a}, returns the slot of {@code b} that has the same key, or -1. */
  int[] matchKeys(TableNode a, TableNode b) {
    if (isSet(a) && isSet(b)) {
      TableNode keyed = itemsAsKeys(b);
      return Arrays.stream(matchKeys(itemsAsKeys(a), keyed))
          .map(slot -> slot < 0 ? slot : keyed.field(slot) + 1)
          .toArray();
    }
    int[] slots = new int[a.entries()];
    if (a.length() == b.length() && !hasReferenceKeys(a) && Arrays.equals(a.keys, b.keys)) {
      Arrays.setAll(slots, b::entrySlot);
      return slots;
    }
    Map<SavedValue, Integer> fields = new HashMap<>();
    for (int field = 0; field < b.keys.length; field++) {
      fields.put(b.keys[field], b.valueSlot(field));
    }
    List<Integer> unpaired = new ArrayList<>();
    for (int entry = 0; entry < slots.length; entry++) {
      SavedValue key = a.keyOf(a.entrySlot(entry));
      Pair pair = Place.isReference(key) ? ofFirst(key) : null;
      if (pair == null && Place.isReference(key)) {
        unpaired.add(entry);
        slots[entry] = -1;
      } else {
        slots[entry] = fields.getOrDefault(pair == null ? key : pair.b, b.itemSlot(key));
      }
    }
    // A key that nothing else holds is matched by its contents, and failing that by its position.
    BitSet taken = new BitSet();
    matchUnpaired(a, b, unpaired, slots, taken, Pairing::fingerprint);
    matchUnpaired(
        a, b, unpaired, slots, taken, key -> key instanceof TableNode ? "table" : fingerprint(key));
    return slots;
  }

  /** The items of a Java set are matched as keys are, wherever they stand. */
  static boolean isSet(TableNode table) {
    return table.isHashed()
        && table.keys.length == 0
        && table.javaClass().orElseThrow().contains("Set");
  }

  private static TableNode itemsAsKeys(TableNode set) {
    TableNode keyed = new TableNode();
    keyed.setFields(set.items, set.items);
    return keyed;
  }

  private void matchUnpaired(
      TableNode a,
      TableNode b,
      List<Integer> unpaired,
      int[] slots,
      BitSet taken,
      Function<SavedValue, Object> kind) {
    Map<Object, Queue<Integer>> free = new HashMap<>();
    for (int field = 0; !unpaired.isEmpty() && field < b.keys.length; field++) {
      SavedValue key = b.keys[field];
      if (Place.isReference(key) && ofSecond(key) == null && !taken.get(field)) {
        free.computeIfAbsent(kind.apply(key), unused -> new ArrayDeque<>(1)).add(field);
      }
    }
    for (int entry : unpaired) {
      Queue<Integer> alike =
          slots[entry] < 0 ? free.get(kind.apply(a.keyOf(a.entrySlot(entry)))) : null;
      if (alike != null && !alike.isEmpty()) {
        int field = alike.remove();
        taken.set(field);
        slots[entry] = b.valueSlot(field);
      }
    }
  }

  private static Object fingerprint(SavedValue key) {
    if (!(key instanceof TableNode table)) {
      return key.toString();
    }
    int hash = 0;
    for (int slot = 0; slot < table.slots(); slot++) {
      SavedValue value = table.at(slot);
      hash =
          31 * hash
              + (Place.isReference(value) || value == SavedValue.Nil.NIL ? 0 : value.hashCode());
    }
    return hash;
  }

  static boolean hasReferenceKeys(TableNode table) {
    for (SavedValue key : table.keys) {
      if (Place.isReference(key)) {
        return true;
      }
    }
    return false;
  }
}
