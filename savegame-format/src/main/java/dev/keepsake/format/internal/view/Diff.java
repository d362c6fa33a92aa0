package dev.keepsake.format.internal.view;

import static dev.keepsake.format.SavedValue.Nil.NIL;
import static dev.keepsake.format.internal.view.ManifestDiff.ABSENT;

import dev.keepsake.format.Difference;
import dev.keepsake.format.Difference.Kind;
import dev.keepsake.format.SaveView.Contrast;
import dev.keepsake.format.SavedValue;
import dev.keepsake.format.internal.view.Pairing.Pair;
import dev.keepsake.format.text.Literals;
import dev.keepsake.format.text.PathSyntax;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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

  private final Queue<Contrast> found = new ArrayDeque<>();

  /**
   * Where two long strings first differ. It is remembered, since many tables may hold the same two.
   */
  private final Map<List<TextNode>, Integer> mismatches = new HashMap<>();

  /** The definitions that play has changed. Those that no variable led to are compared last. */
  private Iterator<Pair> definitions = Collections.emptyIterator();

  private Diff() {}

  public static Stream<Contrast> between(Graph a, Graph b) {
    Diff diff = new Diff();
    ManifestDiff.between(a.manifest(), b.manifest())
        .forEach(each -> diff.found.add(new Contrast(each, NIL, NIL)));
    diff.tables(a.variables(), b.variables(), null);
    diff.definitions = changedDefinitions(a, b).iterator();
    return Stream.iterate(diff.next(), Optional::isPresent, unused -> diff.next())
        .map(Optional::orElseThrow);
  }

  /**
   * Pairs the definitions that play changed. If only one save holds a definition, it is compared
   * with what the scripts put in it.
   */
  private static List<Pair> changedDefinitions(Graph a, Graph b) {
    List<Pair> pairs = new ArrayList<>();
    for (Graph graph : List.of(a, b)) {
      int field = graph.root().firstDefinition;
      for (Map.Entry<String, ObjectNode> held : graph.held().entrySet()) {
        ObjectNode mine = held.getValue();
        ObjectNode other = (graph == a ? b : a).held().get(held.getKey());
        Place place = new Place(null, graph.root(), graph.root().valueSlot(field++));
        if (mine.isChanged()) {
          TableNode here = Objects.requireNonNull(mine.current);
          TableNode there = other == null ? new TableNode() : Objects.requireNonNull(other.current);
          if (other == null) {
            TableNode contents = Objects.requireNonNull(mine.parts.get(Part.CONTENTS));
            there.setItems(contents.items);
            there.setFields(contents.keys, contents.values);
            there.setMetatable(contents.metatable);
            there.setOrigin(here.origin);
          }
          pairs.add(graph == a ? new Pair(here, there, place) : new Pair(there, here, place));
        }
      }
    }
    return pairs;
  }

  private Optional<Contrast> next() {
    while (found.isEmpty() && !(waiting.isEmpty() && keyed.isEmpty() && !definitions.hasNext())) {
      Pair pair = (waiting.isEmpty() ? keyed : waiting).poll();
      if (pair == null) {
        pair = definitions.next();
        if (pairing.ofFirst(pair.a()) != null || pairing.ofSecond(pair.b()) != null) {
          continue;
        }
        pairing.add(pair);
      }
      tables((TableNode) pair.a(), (TableNode) pair.b(), pair.place());
    }
    return Optional.ofNullable(found.poll());
  }

  /** The place is null for the roots, where nil is an unset variable and order means nothing. */
  private void tables(TableNode a, TableNode b, @Nullable Place place) {
    if (a.javaClass().isEmpty() && b.javaClass().isEmpty()) {
      values(place, a, TableNode.METATABLE, b.metatable);
    } else if (place != null && !a.javaClass().equals(b.javaClass())) {
      add(Kind.CHANGED, place, a, b);
    }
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
    if (misplaced >= 0 && !a.isHashed()) {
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
    if (a == b) {
      return;
    }
    if (!alike(a, b)) {
      add(Kind.CHANGED, new Place(parent, holder, slot), a, b);
    } else if (a instanceof TableNode || (a instanceof ObjectNode object && hasIdentity(object))) {
      Pair first = pairing.ofFirst(a);
      Pair second = pairing.ofSecond(b);
      if (first == null && second == null) {
        Pair pair = new Pair(a, b, new Place(parent, holder, slot));
        pairing.add(pair);
        if (a instanceof TableNode table) {
          (Pairing.hasReferenceKeys(table) || Pairing.isSet(table) ? keyed : waiting).add(pair);
        }
      } else if (first != second) {
        add(Kind.SHARING, new Place(parent, holder, slot), sharing(a, first), sharing(b, second));
      }
    }
  }

  /**
   * Whether it matters which places share this object. It does not for the metatable of a Java
   * object or of code, which only describes the table.
   */
  private static boolean hasIdentity(ObjectNode object) {
    return object.isEncoded() && object.java == null && !object.isCode();
  }

  private static boolean alike(SavedValue a, SavedValue b) {
    if (a instanceof ObjectNode x && b instanceof ObjectNode y) {
      return x.isEncoded()
          ? x.saved().equals(y.saved())
          : x.type().equals(y.type()) && sameNames(x.names(), y.names());
    }
    return (a instanceof TableNode && b instanceof TableNode) || a.equals(b);
  }

  /**
   * Scripts gain and lose aliases, so two lists of names match if the first of one is anywhere in
   * the other.
   */
  private static boolean sameNames(List<String> a, List<String> b) {
    return (a.isEmpty() || b.isEmpty())
        ? a.isEmpty() == b.isEmpty()
        : hasName(a, b.get(0)) || hasName(b, a.get(0));
  }

  private static boolean hasName(List<String> paths, String path) {
    return paths.contains(path)
        || paths.stream().map(PathSyntax::respelled).anyMatch(PathSyntax.respelled(path)::equals);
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

  private static String textAt(Place place, Object what) {
    return what instanceof SavedValue value ? place.holder.textOf(value) : what.toString();
  }

  private void add(Kind kind, Place place, Object before, Object after) {
    String first = textAt(place, before);
    String second = textAt(place, after);
    if (first.equals(second) && before instanceof TextNode x && after instanceof TextNode y) {
      second +=
          ", different from byte "
              + (mismatches.computeIfAbsent(List.of(x, y), unused -> x.mismatch(y)) + 1);
    }
    Difference difference = new Difference(kind, place.toString(), first, second);
    found.add(new Contrast(difference, valueOf(before), valueOf(after)));
  }

  private static SavedValue valueOf(Object what) {
    return what instanceof SavedValue value ? value : NIL;
  }
}
