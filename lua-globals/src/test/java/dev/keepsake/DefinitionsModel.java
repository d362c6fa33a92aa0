package dev.keepsake;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a {@link GeneratedGame} should show. A counter is known by its kind's number or its label.
 */
final class DefinitionsModel {
  private record Unit(int kind, int id) {}

  /** A save. It has the counters that were held. */
  record Saved(
      List<Unit> units, List<String> bag, Map<Object, Integer> counters, Set<Object> kept) {}

  private final List<Unit> units = new ArrayList<>();
  private final List<String> bag = new ArrayList<>();
  private final Map<Object, Integer> counters = new HashMap<>();
  private final Set<Object> kept = new HashSet<>();
  private Map<Object, Integer> atStart = new HashMap<>();

  void spawn(int kind) {
    units.add(new Unit(kind, counters.merge(kind, 1, Integer::sum)));
  }

  void take(String label) {
    bag.add(label);
  }

  /** Returns whether there is an item to use. */
  boolean use() {
    return !bag.isEmpty() && counters.merge(bag.get(bag.size() - 1), 1, Integer::sum) > 0;
  }

  void dropAll() {
    units.clear();
    bag.clear();
  }

  /** The counters that the game holds. Those that have changed stay held. */
  Set<Object> checkHolding() {
    Set<Object> held = new HashSet<>(kept);
    held.addAll(bag);
    units.forEach(unit -> held.add(unit.kind));
    held.stream().filter(each -> count(each) > 0).forEach(kept::add);
    return held;
  }

  Saved save() {
    Map<Object, Integer> held =
        checkHolding().stream().collect(Collectors.toMap(each -> each, this::count));
    return new Saved(List.copyOf(units), List.copyOf(bag), held, Set.copyOf(kept));
  }

  void newGame() {
    checkHolding();
    kept.forEach(each -> counters.put(each, atStart.getOrDefault(each, 0)));
    kept.clear();
    dropAll();
    atStart = new HashMap<>(counters);
  }

  void load(Saved save) {
    newGame();
    units.addAll(save.units);
    bag.addAll(save.bag);
    counters.putAll(save.counters);
    kept.addAll(save.kept);
  }

  void reload() {
    Set<Object> held = checkHolding();
    counters.keySet().retainAll(held);
    atStart.keySet().retainAll(held);
  }

  String show(int balance) {
    return Stream.concat(
            units.stream()
                .map(unit -> unit.kind + ":" + unit.id + ":" + balance + ":" + count(unit.kind)),
            bag.stream()
                .map(
                    label ->
                        label
                            + ":"
                            + count(label)
                            + ":"
                            + (GeneratedGame.GEAR.contains(label) ? balance : 0)))
        .collect(Collectors.joining(" "));
  }

  private int count(Object counter) {
    return counters.getOrDefault(counter, 0);
  }
}
