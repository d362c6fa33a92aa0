package dev.keepsake.persistence.spi;

import dev.keepsake.persistence.Lifetime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rules of variables' lifetimes: the order in which they start and end, which ones a save
 * holds, and which are restored, defaulted, discarded or carried by a load or a reload. It knows no
 * Lua.
 *
 * <p>The profile never counts as running here, so nothing that a game does touches its variables.
 *
 * @param <V> a variable's value
 */
public final class Lifetimes<V> {
  /** Where the values are kept, and how new ones are made. */
  public interface Host<V> {
    void set(String name, V value);

    /** Gives a variable the value that it has outside its lifetime. */
    void clear(String name);

    /** Runs an initializer, which sees the variables that have started so far. */
    V initialValue(Declaration<V> variable);

    /** Whether a declared variable goes into saves. */
    boolean isPersistable(String name);

    /** Whether a name is that of a mod which is absent, or turned off for this game. */
    boolean isDormant(String name);

    /** The names that are saved though they have no lifetime. */
    List<String> plainGlobals();

    /** What a plain global goes back to when a save lacks it. */
    V scriptValue(String name);

    /** Hears that a lifetime has stopped, and that its variables are cleared. */
    void stopped(Lifetime lifetime);
  }

  /**
   * What became of the variables in a load or a reload.
   *
   * @param restored the names that have their values from before
   * @param toStart the variables that {@link #initialize} must still be given
   * @param defaulted the names of those, and then of the plain globals that were reset
   */
  public record Outcome<V>(
      List<String> restored,
      List<Declaration<V>> toStart,
      List<String> defaulted,
      List<String> discarded) {}

  /** A dormant variable's saved value, which later saves hold until its lifetime ends. */
  public record Carried<V>(V value, Lifetime lifetime, List<String> removedFields) {}

  private final Host<V> host;
  private Map<String, Carried<V>> carried = new LinkedHashMap<>();
  private final Set<Lifetime> ending = EnumSet.noneOf(Lifetime.class);
  private Set<Lifetime> running = EnumSet.noneOf(Lifetime.class);
  private Map<String, Declaration<V>> declared = new LinkedHashMap<>();

  public Lifetimes(Host<V> host) {
    this.host = host;
  }

  /** Adds a declaration, unless its name is taken. Returns whether it was added. */
  public boolean declare(Declaration<V> variable) {
    return declared.putIfAbsent(variable.name(), variable) == null;
  }

  public @Nullable Declaration<V> find(String name) {
    return declared.get(name);
  }

  /** The variables, in the order of their declarations. */
  public List<Declaration<V>> declared() {
    return List.copyOf(declared.values());
  }

  public List<Declaration<V>> declared(Lifetime lifetime) {
    return declared.values().stream().filter(each -> each.lifetime() == lifetime).toList();
  }

  /** Forgets the declarations, for scripts that are about to make them again. */
  public void forgetDeclarations() {
    declared = new LinkedHashMap<>();
  }

  public boolean runs(Lifetime lifetime) {
    return running.contains(lifetime);
  }

  /** Whether the end of a lifetime is being announced. */
  public boolean isEnding(Lifetime lifetime) {
    return ending.contains(lifetime);
  }

  /** Whether a save made now holds this variable. */
  public boolean isSaved(Declaration<V> variable) {
    return runs(variable.lifetime()) && takes(variable.lifetime(), variable.name());
  }

  public Map<String, Carried<V>> carried() {
    return Collections.unmodifiableMap(carried);
  }

  public void carry(String name, Carried<V> value) {
    carried.put(name, value);
  }

  public void dropCarried(Predicate<String> names) {
    carried.keySet().removeIf(names);
  }

  private void clear(Lifetime lifetime) {
    declared(lifetime).forEach(each -> host.clear(each.name()));
    carried.values().removeIf(each -> each.lifetime == lifetime);
  }

  /** Starts a lifetime's variables afresh. If an initializer throws, the lifetime is stopped. */
  public void start(Lifetime lifetime) {
    resume(lifetime, Map.of());
  }

  /**
   * Starts a lifetime with the values that {@link #toKeep} gave. Any other variable starts afresh.
   */
  public void resume(Lifetime lifetime, Map<String, V> kept) {
    running.add(lifetime);
    boolean started = false;
    try {
      clear(lifetime);
      List<Declaration<V>> toStart = new ArrayList<>();
      for (Declaration<V> variable : declared(lifetime)) {
        V value = takes(lifetime, variable.name()) ? kept.get(variable.name()) : null;
        if (value != null) {
          host.set(variable.name(), value);
        } else if (!host.isDormant(variable.name())) {
          toStart.add(variable);
        }
      }
      initialize(toStart);
      started = true;
    } finally {
      if (!started) {
        stop(lifetime);
      }
    }
  }

  /**
   * The variables that are stored when a map is kept. They are the ones that a save would hold, so
   * coming back to the map gives the same state with or without a load in between.
   */
  public List<Declaration<V>> toKeep(Lifetime lifetime) {
    return declared(lifetime).stream().filter(each -> takes(lifetime, each.name())).toList();
  }

  /** Whether a value that was kept under a name goes to a variable. If not, it is discarded. */
  public boolean takes(Lifetime lifetime, String name) {
    Declaration<V> variable = declared.get(name);
    return variable != null
        && variable.lifetime() == lifetime
        && host.isPersistable(name)
        && !host.isDormant(name);
  }

  /** Runs a step in which a lifetime counts as running, though it may not be. */
  public void asIfRunning(Lifetime lifetime, Runnable step) {
    boolean added = running.add(lifetime);
    try {
      step.run();
    } finally {
      if (added) {
        running.remove(lifetime);
      }
    }
  }

  public void initialize(List<Declaration<V>> variables) {
    variables.forEach(each -> host.set(each.name(), host.initialValue(each)));
  }

  /**
   * Ends a lifetime, unless it is not running or is already ending. A game's end first ends its
   * map.
   *
   * @param announce hears of each lifetime that ends, while its variables still have their values
   */
  public void end(Lifetime lifetime, Consumer<Lifetime> announce) {
    if (runs(lifetime) && ending.add(lifetime)) {
      try {
        if (lifetime == Lifetime.GAME) {
          end(Lifetime.MAP, announce);
        }
        announce.accept(lifetime);
      } finally {
        ending.remove(lifetime);
        stop(lifetime);
      }
    }
  }

  private void stop(Lifetime lifetime) {
    clear(lifetime);
    running.remove(lifetime);
    host.stopped(lifetime);
  }

  /** Gives the variables a save's values by name, whichever lifetime each had when it was saved. */
  public Outcome<V> restore(Map<String, V> saved, Set<Lifetime> runningInSave) {
    running = EnumSet.copyOf(runningInSave);
    carried = new LinkedHashMap<>();
    Set<String> restored = new LinkedHashSet<>();
    for (Declaration<V> variable : declared.values()) {
      V value = saved.get(variable.name());
      if (value != null && isSaved(variable)) {
        host.set(variable.name(), value);
        restored.add(variable.name());
      }
    }
    List<Declaration<V>> toStart = clearAllBut(restored);
    List<String> defaulted = names(toStart);
    for (String name : host.plainGlobals()) {
      V value = saved.get(name);
      host.set(name, value == null ? host.scriptValue(name) : value);
      (value == null ? defaulted : restored).add(name);
    }
    List<String> discarded =
        saved.keySet().stream()
            .filter(key -> !restored.contains(key) && !host.isDormant(key))
            .toList();
    return new Outcome<>(List.copyOf(restored), toStart, defaulted, discarded);
  }

  /**
   * Sorts the variables out once the scripts have declared them again. One keeps its value if it
   * had one, and its lifetime, which may be another now, is running.
   */
  public Outcome<V> afterReload(List<Declaration<V>> before, List<String> plainGlobalsBefore) {
    Set<String> hadValue = new HashSet<>(plainGlobalsBefore);
    before.stream()
        .filter(each -> runs(each.lifetime()) || each.lifetime() == Lifetime.PROFILE)
        .forEach(each -> hadValue.add(each.name()));
    List<String> kept = names(running().filter(each -> hadValue.contains(each.name())).toList());
    List<Declaration<V>> toStart = clearAllBut(Set.copyOf(kept));
    return new Outcome<>(kept, toStart, names(toStart), List.of());
  }

  /** Returns those of the cleared variables that must start. */
  private List<Declaration<V>> clearAllBut(Set<String> kept) {
    declared.values().stream()
        .filter(each -> each.lifetime() != Lifetime.PROFILE && !kept.contains(each.name()))
        .forEach(each -> host.clear(each.name()));
    return running().filter(each -> !kept.contains(each.name())).toList();
  }

  /** The variables whose lifetimes run, those of the longer lifetime first. */
  private Stream<Declaration<V>> running() {
    return running.stream()
        .flatMap(lifetime -> declared(lifetime).stream())
        .filter(each -> !host.isDormant(each.name()));
  }

  private List<String> names(List<Declaration<V>> variables) {
    return variables.stream()
        .map(Declaration::name)
        .collect(Collectors.toCollection(ArrayList::new));
  }

  /** Returns what puts the declarations, and which lifetimes run, back as they are now. */
  public Runnable checkpoint() {
    Set<Lifetime> runningThen = EnumSet.copyOf(running);
    Map<String, Declaration<V>> declaredThen = new LinkedHashMap<>(declared);
    Map<String, Carried<V>> carriedThen = new LinkedHashMap<>(carried);
    return () -> {
      running = EnumSet.copyOf(runningThen);
      declared = declaredThen;
      carried = carriedThen;
    };
  }
}
