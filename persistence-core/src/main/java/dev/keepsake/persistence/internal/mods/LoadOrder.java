package dev.keepsake.persistence.internal.mods;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Decides which of the mods that were found load, and in what order. */
public final class LoadOrder {
  /** All maps here are by id in lower case. */
  private final Map<String, List<FoundMod>> installed = new TreeMap<>();

  private final Map<String, FoundMod> waiting = new TreeMap<>();
  private final Map<String, FoundMod> loaded = new LinkedHashMap<>();
  private final Set<String> wanted = new TreeSet<>();
  private final List<String> problems = new ArrayList<>();

  /** {@code only} has the ids that the game lists, or is null for all. */
  public LoadOrder(Path folder, List<FoundMod> found, @Nullable Collection<String> only) {
    found.forEach(
        mod -> installed.computeIfAbsent(fold(mod.id()), id -> new ArrayList<>()).add(mod));
    for (String id : only == null ? installed.keySet() : only) {
      if (wanted.add(fold(id))) {
        admit(folder, id);
      }
    }
    sort();
    waiting.values().forEach(mod -> problems.add(whyNot(mod).about(mod.toString())));
  }

  private static String fold(String id) {
    return id.toLowerCase(Locale.ROOT);
  }

  private void admit(Path folder, String id) {
    List<FoundMod> mods = installed.getOrDefault(fold(id), List.of());
    if (mods.isEmpty()) {
      BadMod absent =
          new BadMod(
              "the game lists it, but no mod in " + folder + " has that id",
              "Install it, or take it off the list.");
      problems.add(absent.about("\"" + id + "\""));
    }
    for (FoundMod mod : mods) {
      try {
        if (mods.size() > 1) {
          FoundMod other = mods.get(mod == mods.get(0) ? 1 : 0);
          throw new BadMod("the mod " + other + " has the same id", "Keep only one of them.");
        }
        mod.checkSizes();
        waiting.put(fold(id), mod);
      } catch (BadMod e) {
        problems.add(e.about(mod.toString()));
      }
    }
  }

  /** Loads the first mod by id whose requirements have loaded, until there is none. */
  private void sort() {
    while (true) {
      Optional<FoundMod> next =
          waiting.values().stream().filter(mod -> unmet(mod).isEmpty()).findFirst();
      if (next.isEmpty()) {
        return;
      }
      waiting.remove(fold(next.get().id()));
      loaded.put(fold(next.get().id()), next.get());
    }
  }

  private List<String> unmet(FoundMod mod) {
    return mod.json().requires().stream().filter(id -> !loaded.containsKey(fold(id))).toList();
  }

  private BadMod whyNot(FoundMod mod) {
    List<String> unmet = unmet(mod);
    List<String> absent = unmet.stream().filter(id -> !installed.containsKey(fold(id))).toList();
    List<String> unlisted = unmet.stream().filter(id -> !wanted.contains(fold(id))).toList();
    if (!absent.isEmpty()) {
      return new BadMod(
          "it requires " + quoted(absent, " and ") + ", which cannot be found",
          "Install what it requires.");
    } else if (!unlisted.isEmpty()) {
      return new BadMod(
          "it requires " + quoted(unlisted, " and ") + ", which the game does not list",
          "Turn on what it requires.");
    }
    List<String> cycle = cycleThrough(mod);
    return cycle.isEmpty()
        ? new BadMod(
            "it requires " + quoted(unmet, " and ") + ", which cannot load", "Mend that first.")
        : new BadMod(
            "its requirements form a cycle: " + quoted(cycle, " requires "),
            "Take one of them out of its " + ModJson.FILE + ".");
  }

  /** Returns the ids on the shortest way from a mod back to itself, or none. */
  private List<String> cycleThrough(FoundMod start) {
    Map<FoundMod, FoundMod> requiredBy = new IdentityHashMap<>();
    Deque<FoundMod> queue = new ArrayDeque<>(List.of(start));
    while (!queue.isEmpty() && !requiredBy.containsKey(start)) {
      FoundMod mod = queue.remove();
      for (String id : mod.json().requires()) {
        FoundMod required = waiting.get(fold(id));
        if (required != null && requiredBy.putIfAbsent(required, mod) == null) {
          queue.add(required);
        }
      }
    }
    Deque<String> cycle = new ArrayDeque<>();
    for (FoundMod mod = requiredBy.get(start);
        mod != null;
        mod = mod == start ? null : requiredBy.get(mod)) {
      cycle.push(mod.id());
    }
    if (!cycle.isEmpty()) {
      cycle.add(start.id());
    }
    return List.copyOf(cycle);
  }

  private static String quoted(List<String> ids, String between) {
    return ids.stream().map(id -> "\"" + id + "\"").collect(Collectors.joining(between));
  }

  public List<FoundMod> mods() {
    return List.copyOf(loaded.values());
  }

  /** Returns what a mod that loads requires, spelt as those mods spell their ids. */
  public List<String> requirements(FoundMod mod) {
    return mod.json().requires().stream()
        .map(id -> Objects.requireNonNull(loaded.get(fold(id))).id())
        .distinct()
        .toList();
  }

  public List<String> problems() {
    return problems;
  }
}
