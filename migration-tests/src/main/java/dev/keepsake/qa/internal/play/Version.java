package dev.keepsake.qa.internal.play;

import dev.keepsake.Keepsake;
import dev.keepsake.KeepsakeBuilder;
import dev.keepsake.format.SaveView;
import dev.keepsake.qa.Step;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One version of a game, and what playing it with no load has shown of its maps and actions. */
public final class Version {
  private static final int SCOUTING_ROUNDS = 4;

  /** Where an action ran. The kit chose the first two, and no player may ever be there. */
  private enum Setting {
    NO_MAP,
    GUESSED_MAP,
    REAL_MAP
  }

  private final Supplier<KeepsakeBuilder> builders;
  private final Actions actions;
  private final Set<String> endless;
  private final Set<String> ignoredFields;
  private final Set<String> maps = new TreeSet<>();
  private final List<String> guessedMaps = new ArrayList<>();
  private final Map<String, Set<Setting>> worked = new HashMap<>();
  private final Map<String, Set<Setting>> raised = new HashMap<>();
  private final NavigableMap<String, String> errors = new TreeMap<>();

  private final List<String> names = new ArrayList<>();
  private final Declared declared = new Declared();
  private boolean keptAMap;

  /** {@code endless} gathers what had to be stopped, which then gets less time in every version. */
  public Version(
      Supplier<KeepsakeBuilder> builders,
      Actions actions,
      Set<String> endless,
      Set<String> ignoredFields) {
    this.ignoredFields = ignoredFields;
    this.endless = endless;
    this.builders = builders;
    this.actions = actions;
  }

  public Instance start() {
    return startWith(null);
  }

  /** Starts the game of a player who has this profile, or none. */
  public Instance startWith(@Nullable SaveView profile) {
    return start(unused -> {}, profile);
  }

  public Instance start(Consumer<Keepsake> beforeScripts) {
    return start(beforeScripts, null);
  }

  private Instance start(Consumer<Keepsake> beforeScripts, @Nullable SaveView profile) {
    Instance game =
        Instance.repeatable(
            builders.get().beforeScripts(beforeScripts), endless, ignoredFields, profile);
    try {
      game.requireProfile();
      rebind(game);
    } catch (Trouble e) {
      game.close();
      throw e;
    }
    return game;
  }

  public void rebind(Instance game) {
    game.bind(actions);
  }

  /** Starts the scripts once, reads what they declare, and checks that the expectations are Lua. */
  public void readDeclarations(List<String> expectations) {
    try (Instance game = start()) {
      game.requireAllMods();
      expectations.forEach(game::compile);
      declared.read(game.probe);
      game.actions().stream().filter(name -> !name.equals(Instance.NEW_GAME)).forEach(names::add);
    }
  }

  /**
   * Tries each action, to learn the maps' names and which actions need a map.
   *
   * @param knownMaps from saves of this version
   * @param likelyMaps to try if play enters none
   * @return steps whose last did not end, if there are any
   */
  public Optional<List<Step>> scout(Collection<String> knownMaps, List<String> likelyMaps) {
    maps.addAll(MapNames.enterable(this, knownMaps));
    Optional<List<Step>> stuck = tryActions(List.of());
    if (stuck.isEmpty() && maps.isEmpty() && declared.usesMaps()) {
      guessedMaps.addAll(MapNames.guess(this, likelyMaps));
      if (keepsMaps()) {
        guessedMaps.addAll(MapNames.toComeBackTo(this, guessedMaps));
      }
    }
    List<String> entered = moves().maps();
    return stuck.isPresent() || entered.isEmpty() ? stuck : tryActions(entered);
  }

  private Optional<List<Step>> tryActions(List<String> places) {
    for (int round = 0; round < SCOUTING_ROUNDS; round++) {
      try (Instance game = start()) {
        List<Step> steps = new ArrayList<>(List.of(new Step(Instance.NEW_GAME, null, round)));

        if (!places.isEmpty()) {
          steps.add(new Step(Instance.CHANGE_MAP, places.get(round % places.size()), round));
        }
        for (String name : names) {
          steps.add(new Step(name, null, round));
        }
        for (Step step : steps) {
          Trouble trouble = attempt(game, step);
          if (trouble != null && trouble.stopped()) {
            return Optional.of(steps.subList(1, steps.indexOf(step) + 1));
          }
        }
      }
      if (names.isEmpty()) {
        break;
      }
    }
    return Optional.empty();
  }

  /** Takes the old game's maps, if this one can enter none: it may be what broke. */
  public void fallBackOn(List<String> oldMaps) {
    if (lacksMaps()) {
      guessedMaps.addAll(oldMaps);
    }
  }

  /** Plays a step in a game that no load has touched, and returns what went wrong, if anything. */
  public @Nullable Trouble attempt(Instance game, Step step) {
    Setting setting = setting(game);
    try {
      game.play(step);
      note(worked, step, setting);
      keptAMap |= !game.probe.keptMaps().isEmpty();
      game.map().filter(map -> !guessedMaps.contains(map)).ifPresent(maps::add);
      return null;
    } catch (Trouble e) {
      note(raised, step, setting);
      errors.putIfAbsent(step.action(), e.text());
      return e;
    }
  }

  private static void note(Map<String, Set<Setting>> outcomes, Step step, Setting setting) {
    outcomes.computeIfAbsent(step.action(), unused -> EnumSet.noneOf(Setting.class)).add(setting);
  }

  private Setting setting(Instance game) {
    return game.map()
        .map(map -> guessedMaps.contains(map) ? Setting.GUESSED_MAP : Setting.REAL_MAP)
        .orElse(Setting.NO_MAP);
  }

  /** Whether a step is known to raise where the kit has put the game, and never has elsewhere. */
  public boolean isOutOfPlace(Instance game, Step step) {
    Setting setting = setting(game);
    return setting != Setting.REAL_MAP
        && raised.getOrDefault(step.action(), Set.of()).contains(setting)
        && !raised
            .getOrDefault(step.action(), Set.of())
            .containsAll(worked.getOrDefault(step.action(), Set.of()));
  }

  public Moves moves() {
    return new Moves(
        List.copyOf(names), List.copyOf(maps.isEmpty() ? guessedMaps : maps), keepsMaps());
  }

  /** By name, the first error of each action that has never worked. */
  public Map<String, String> brokenActions() {
    Map<String, String> broken = new TreeMap<>(errors);
    broken.keySet().removeAll(worked.keySet());
    return broken;
  }

  /** Whether the game uses maps, and generated play can enter none. */
  public boolean lacksMaps() {
    return declared.usesMaps()
        && !names.contains(Instance.CHANGE_MAP)
        && maps.isEmpty()
        && guessedMaps.isEmpty();
  }

  /** Whether its code calls {@code KeepMap}, or play has put a map aside. */
  public boolean keepsMaps() {
    return keptAMap || declared.callsKeepMap();
  }

  /** Whether its code calls {@code KeepMap}, and generated play has put no map aside. */
  public boolean missesKeptMaps() {
    return keepsMaps() && !keptAMap;
  }

  public Declared declared() {
    return declared;
  }

  /** This version as it is once a player turns a mod off, and with it those that require it. */
  public Version without(String mod) {
    Set<String> off = new HashSet<>(Set.of(mod));
    List<String> rest = new ArrayList<>();
    declared
        .mods()
        .forEach(
            (id, requires) ->
                (Collections.disjoint(requires, off) && !off.contains(id) ? rest : off).add(id));
    Path folder = Objects.requireNonNull(declared.modFolder());
    return new Version(() -> builders.get().mods(folder, rest), actions, endless, ignoredFields);
  }
}
