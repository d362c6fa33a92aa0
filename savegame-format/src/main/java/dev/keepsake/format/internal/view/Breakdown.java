package dev.keepsake.format.internal.view;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveView;
import dev.keepsake.format.SavedValue;
import dev.keepsake.format.spi.Heap;
import dev.keepsake.format.text.PathSyntax;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Divides the bytes that {@link Sizes} counts among entries, a level at a time. Of thousands of
 * like records no single one matters, but what all their texts take does, so those are summed by
 * field.
 */
public final class Breakdown {
  /** How many shares are listed one by one: as many as a chart can label. */
  private static final int LARGEST = 40;

  private static final String ANY = "[*]";

  /** A share, and the way to divide it if there is one. */
  private record Piece(String name, double bytes, @Nullable Supplier<List<Piece>> parts) {}

  /** What some tables have under one key, or under any of many. */
  private static final class Sum {
    final List<TableNode> tables = new ArrayList<>();
    double bytes;

    /** The part of the bytes that is not in those tables. */
    double inPlace;
  }

  private final Graph graph;
  private final Homes homes;
  private final Sizes sizes;

  /** By table and entry, the bytes that a value takes in the table itself. */
  private final float[][] inPlace;

  public Breakdown(Graph graph, Homes homes, Sizes sizes) {
    this.graph = graph;
    this.homes = homes;
    this.sizes = sizes;
    Heap.require(homes.order().stream().mapToLong(table -> 24 + 4L * table.entries()).sum());
    inPlace = new float[graph.tables().length][];
    Set<Object> met = Collections.newSetFromMap(new IdentityHashMap<>());
    homes.order().forEach(table -> inPlace[table.number] = measure(table, met));
  }

  /** Meets the values in the order in which {@link Sizes} does, so a string counts in one place. */
  private float[] measure(TableNode table, Set<Object> met) {
    float[] bytes = new float[table.entries()];
    Sizes.value(table.metatable, met);
    double items = 0;
    double fields = 0;
    for (int entry = 0; entry < bytes.length; entry++) {
      bytes[entry] = Sizes.value(table.at(table.entrySlot(entry)), met);
      items += entry < table.length() ? bytes[entry] : 0;
      fields += entry < table.length() ? 0 : bytes[entry];
    }
    if (table != graph.root()) {
      table.keys().forEach(key -> Sizes.value(key, met));
      // A run of numbers is packed, and takes less than its items would apart.
      double room = Math.max(0, sizes.of(table) - belowAllSlots(table) - fields);
      for (int item = 0; items > room && item < table.length(); item++) {
        bytes[item] *= (float) (room / items);
      }
    }
    return bytes;
  }

  private long belowAllSlots(TableNode table) {
    long bytes = 0;
    for (int slot = 0; slot < table.slots(); slot++) {
      bytes += below(table, slot);
    }
    return bytes;
  }

  /** The size of the table whose home a slot is, or 0. */
  private long below(TableNode holder, int slot) {
    return holder.at(slot) instanceof TableNode table && !homes.isLink(holder, slot)
        ? sizes.of(table)
        : 0;
  }

  /** See {@link SaveView#shares}. */
  public List<SaveView.Share> at(List<Integer> trail) {
    List<Piece> pieces = largest(whole());
    for (int index : trail) {
      var parts = index >= 0 && index < pieces.size() ? pieces.get(index).parts : null;
      if (parts == null) {
        throw new SaveException(
            SaveException.Reason.INVALID,
            "the save has no divisible share at " + trail,
            "Give positions in the lists that the shorter trails returned.");
      }
      pieces = largest(parts.get());
    }
    return pieces.stream()
        .map(each -> new SaveView.Share(each.name, Math.round(each.bytes), each.parts != null))
        .toList();
  }

  private List<Piece> whole() {
    List<Piece> pieces = new ArrayList<>();
    TableNode root = graph.root();
    for (int entry = 0; entry < root.entries(); entry++) {
      Sum sum = new Sum();
      add(sum, root, root.entrySlot(entry), inPlace[0][entry]);
      pieces.add(piece(((SavedValue.Text) root.keys[entry]).value(), sum));
    }
    graph
        .manifest()
        .getSectionsList()
        .forEach(s -> pieces.add(new Piece("section " + s.getName(), s.getData().size(), null)));
    return pieces;
  }

  private void add(Sum sum, TableNode holder, int slot, double own) {
    long below = below(holder, slot);
    sum.bytes += own + below;
    if (below > 0) {
      sum.tables.add((TableNode) holder.at(slot));
    } else {
      sum.inPlace += own;
    }
  }

  private Piece piece(String name, Sum sum) {
    boolean divisible = sum.tables.stream().anyMatch(table -> table.entries() > 0);
    return new Piece(name, sum.bytes, divisible ? () -> divide("", sum) : null);
  }

  /**
   * Divides a sum by key. With no prefix, the part for {@code [*]} is divided once more, into such
   * pieces as {@code [*].text}.
   */
  private List<Piece> divide(String prefix, Sum whole) {
    List<Piece> pieces = new ArrayList<>();
    byStep(whole)
        .forEach(
            (step, sum) -> {
              if (prefix.isEmpty() && step.equals(ANY) && !sum.tables.isEmpty()) {
                pieces.addAll(divide(ANY, sum));
              } else {
                pieces.add(piece(PathSyntax.first(prefix + step), sum));
              }
            });
    pieces.add(new Piece(prefix.isEmpty() ? "(other values)" : prefix, whole.inPlace, null));
    double rest = whole.bytes - total(pieces);
    pieces.add(new Piece((prefix + " (keys and structure)").strip(), rest, null));
    return pieces;
  }

  private Map<String, Sum> byStep(Sum whole) {
    Map<SavedValue, String> named = named(whole);
    Map<String, Sum> sums = new LinkedHashMap<>();
    for (TableNode table : whole.tables) {
      for (int entry = 0; entry < table.entries(); entry++) {
        int slot = table.entrySlot(entry);
        Sum sum = sums.computeIfAbsent(named.getOrDefault(table.keyOf(slot), ANY), s -> new Sum());
        add(sum, table, slot, inPlace[table.number][entry]);
        if (entry >= table.length() && below(table, slot - 1) > 0) {
          add(
              sums.computeIfAbsent(PathSyntax.part("key", "*"), s -> new Sum()),
              table,
              slot - 1,
              0);
        }
      }
      if (below(table, TableNode.METATABLE) > 0) {
        Sum sum = sums.computeIfAbsent(PathSyntax.METATABLE, s -> new Sum());
        add(sum, table, TableNode.METATABLE, 0);
      }
    }
    return sums;
  }

  /** The keys that get a share of their own, as steps: all if they are few, or else the large. */
  private Map<SavedValue, String> named(Sum whole) {
    Map<SavedValue, Double> weights = new HashMap<>();
    for (TableNode table : whole.tables) {
      for (int entry = 0; entry < table.entries(); entry++) {
        int slot = table.entrySlot(entry);
        double bytes = (double) inPlace[table.number][entry] + below(table, slot);
        boolean standsOut = table.length() <= LARGEST || bytes * LARGEST >= whole.bytes;
        boolean summed = entry < table.length() && (whole.tables.size() > 1 || !standsOut);
        if (!summed && !Place.isReference(table.keyOf(slot))) {
          weights.merge(table.keyOf(slot), bytes, Double::sum);
        }
      }
    }
    Map<SavedValue, String> steps = new HashMap<>();
    weights.forEach(
        (key, bytes) -> {
          if (weights.size() <= LARGEST || bytes * LARGEST >= whole.bytes) {
            steps.put(
                key,
                key instanceof TextNode text && text.isName()
                    ? "." + text.value()
                    : "[" + key + "]");
          }
        });
    return steps;
  }

  private static double total(List<Piece> pieces) {
    return pieces.stream().mapToDouble(Piece::bytes).sum();
  }

  /** The largest first, and then the rest as one. */
  private static List<Piece> largest(List<Piece> pieces) {
    List<Piece> sorted =
        pieces.stream()
            .filter(piece -> piece.bytes >= 0.5)
            .sorted(Comparator.comparingDouble(Piece::bytes).reversed())
            .toList();
    if (sorted.size() <= LARGEST + 1) {
      return sorted;
    }
    List<Piece> rest = sorted.subList(LARGEST, sorted.size());
    List<Piece> shown = new ArrayList<>(sorted.subList(0, LARGEST));
    shown.add(new Piece("(" + rest.size() + " more)", total(rest), () -> rest));
    return shown;
  }
}
