package dev.keepsake.format.internal.view;

import static dev.keepsake.format.SavedValue.Nil.NIL;
import static dev.keepsake.format.internal.view.ManifestDiff.ABSENT;

import dev.keepsake.format.Difference;
import dev.keepsake.format.Difference.Kind;
import dev.keepsake.format.SavedValue;
import dev.keepsake.format.internal.view.Pairing.Pair;
import dev.keepsake.format.text.Literals;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Walks two graphs side by side, pairing the tables that it finds at the same path. Key order is
 * part of the state, so two equal states have exactly one such pairing, and this finds it.
 */
public final class Diff {
  private final Pairing pairing = new Pairing();
  private final Queue<Pair> waiting = new ArrayDeque<>();

  /** Tables with tables as keys wait longest, so that most of those keys are paired by then. */
  private final Queue<Pair> keyed = new ArrayDeque<>();

  private final Queue<Difference> found = new ArrayDeque<>();

  /** Many tables may hold the same two long strings. */
  private final Map<List<TextNode>, Integer> mismatches = new HashMap<>();

  private Diff() {}

  public static Stream<Difference> between(Graph a, Graph b) {
    Diff diff = new Diff();
    diff.found.addAll(ManifestDiff.between(a.manifest(), b.manifest()));
    diff.tables(a.root(), b.root(), null);
    return Stream.iterate(diff.next(), Optional::isPresent, unused -> diff.next())
        .map(Optional::orElseThrow);
  }

  private Optional<Difference> next() {
    while (found.isEmpty() && !(waiting.isEmpty() && keyed.isEmpty())) {
      Pair pair = (waiting.isEmpty() ? keyed : waiting).remove();
      tables((TableNode) pair.a(), (TableNode) pair.b(), pair.place());
    }
    return Optional.ofNullable(found.poll());
  }

  /** The place is null for the roots, where nil is an unset variable and order means nothing. */
  private void tables(TableNode a, TableNode b, @Nullable Place place) {
    values(place, a, TableNode.METATABLE, b.metatable);
    int[] slots = pairing.matchKeys(a, b);
    BitSet matched = new BitSet();
    boolean sameKeys = true;
    int previous = -1;
    int misplaced = -1;
    for (int entry = 0; entry < slots.length; entry++) {
      int slot = a.entrySlot(entry);
      if (isHole(a, slot)) {
        continue;
      } else if (slots[entry] < 0 || isHole(b, slots[entry])) {
        add(Kind.REMOVED, new Place(place, a, slot), a.at(slot), ABSENT);
        sameKeys = false;
        continue;
      }
      matched.set(slots[entry]);
      if (slot > a.length() && Place.isReference(a.keyOf(slot))) {
        values(place, a, slot - 1, b.keyOf(slots[entry]));
      }
      values(place, a, slot, b.at(slots[entry]));
      if (misplaced < 0 && slots[entry] < previous) {
        misplaced = slots[entry];
      } else if (misplaced < 0) {
        previous = slots[entry];
      }
    }
    for (int entry = 0; entry < b.entries(); entry++) {
      int slot = b.entrySlot(entry);
      if (!matched.get(slot) && !isHole(b, slot)) {
        add(Kind.ADDED, new Place(place, b, slot), ABSENT, b.at(slot));
        sameKeys = false;
      }
    }
    if (place == null) {
      return;
    }
    if (misplaced >= 0) {
      String key = "key " + b.keyOf(previous);
      add(Kind.KEY_ORDER, place, key + " before " + b.keyOf(misplaced), key + " after it");
    }
    if (sameKeys && a.length() != b.length()) {
      add(Kind.LENGTH, place, "length " + a.length(), "length " + b.length());
    }
    if (!sameNames(a.names(), b.names())) {
      add(Kind.DEFINITION, place, definition(a), definition(b));
    }
  }

  private static boolean isHole(TableNode table, int slot) {
    return slot <= table.length() && table.at(slot) == NIL;
  }

  private void values(@Nullable Place parent, TableNode holder, int slot, SavedValue b) {
    SavedValue a = holder.at(slot);
    if (!alike(a, b)) {
      add(Kind.CHANGED, new Place(parent, holder, slot), a, b);
    } else if (a instanceof TableNode || (a instanceof ObjectNode object && object.isEncoded())) {
      Pair first = pairing.ofFirst(a);
      Pair second = pairing.ofSecond(b);
      if (first == null && second == null) {
        Pair pair = new Pair(a, b, new Place(parent, holder, slot));
        pairing.add(pair);
        if (a instanceof TableNode table) {
          (Pairing.hasReferenceKeys(table) ? keyed : waiting).add(pair);
        }
      } else if (first != second) {
        add(Kind.SHARING, new Place(parent, holder, slot), sharing(a, first), sharing(b, second));
      }
    }
  }

  private static boolean alike(SavedValue a, SavedValue b) {
    if (a instanceof ObjectNode x && b instanceof ObjectNode y) {
      return x.isEncoded()
          ? x.saved().equals(y.saved())
          : x.type().equals(y.type()) && sameNames(x.names(), y.names());
    }
    return (a instanceof TableNode && b instanceof TableNode) || a.equals(b);
  }

  /** Scripts gain and lose aliases, so it is enough that one has the other's best name. */
  private static boolean sameNames(List<String> a, List<String> b) {
    return (a.isEmpty() || b.isEmpty())
        ? a.isEmpty() == b.isEmpty()
        : a.contains(b.get(0)) || b.contains(a.get(0));
  }

  private static String definition(TableNode table) {
    return table.names().isEmpty()
        ? "no definition"
        : "the definition " + Literals.printable(table.names().get(0));
  }

  private static String sharing(SavedValue value, @Nullable Pair pair) {
    return pair == null
        ? "a separate " + value.type()
        : "the same " + value.type() + " as " + pair.place();
  }

  private void add(Kind kind, Place place, Object before, Object after) {
    String first = before.toString();
    String second = after.toString();
    if (first.equals(second) && before instanceof TextNode x && after instanceof TextNode y) {
      second +=
          ", different from byte "
              + (mismatches.computeIfAbsent(List.of(x, y), unused -> x.mismatch(y)) + 1);
    }
    found.add(new Difference(kind, place.toString(), first, second));
  }
}
