package dev.keepsake.qa.internal;

import dev.keepsake.format.SaveFile;
import dev.keepsake.qa.Check;
import dev.keepsake.qa.Step;
import dev.keepsake.qa.internal.checks.Differences;
import dev.keepsake.qa.internal.checks.Finding;
import dev.keepsake.qa.internal.play.Instance;
import dev.keepsake.qa.internal.play.State;
import dev.keepsake.qa.internal.play.Trouble;
import dev.keepsake.qa.internal.play.Version;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Loads a save without one of its mods, saves again, and then brings the mod back. */
final class Absence {
  private final Subject subject;
  private final Outcome outcome;
  private final String mod;
  private final Version without;

  private Absence(Subject subject, Outcome outcome, String mod) {
    this.subject = subject;
    this.outcome = outcome;
    this.mod = mod;
    this.without = subject.game.without(mod);
  }

  /** Tries each mod in turn. {@code state} is one that a further save and load leaves as it is. */
  static void check(Subject subject, Outcome outcome, State state, Map<String, SaveFile> slots) {
    for (String mod : subject.game.declared().mods().keySet()) {
      Absence absence = new Absence(subject, outcome, mod);
      try {
        absence.run(state, slots);
      } catch (Trouble e) {
        outcome.stopped |= e.stopped();
        absence.report(Check.LOADS, e, "as the mod " + mod + " goes and comes back");
      }
    }
  }

  private void run(State state, Map<String, SaveFile> slots) {
    Optional<State> untouched;
    Optional<State> played;
    try (Instance game = without.startWith(state.profile())) {
      game.slots().putAll(slots);
      load(game, state);
      untouched = game.trySave();
      played = playOn(game) ? game.trySave() : Optional.empty();
    }
    try (Instance game = subject.game.startWith(state.profile())) {
      game.slots().putAll(slots);
      if (untouched.isPresent()) {
        load(game, untouched.get());
        game.trySave()
            .map(back -> new Differences(state, back, false, subject.game))
            .filter(Differences::any)
            .ifPresent(lost -> outcome.add(Check.NOTHING_LOST, List.of(lost.afterAbsenceOf(mod))));
      }
      played.ifPresent(later -> load(game, later));
    }
  }

  private static void load(Instance game, State state) {
    game.loadWithMods(state.save().file());
    game.requireQuietHandlers(Instance.LOADING);
  }

  /** Returns whether every step could be played. */
  private boolean playOn(Instance game) {
    for (Step step : outcome.trial.after()) {
      try {
        game.play(step);
      } catch (Trouble e) {
        if (e.stopped()) {
          throw e;
        } else if (isTheGamesFault(e)) {
          report(Check.PLAYS_ON, e, "while the mod " + mod + " is off");
        }
        return false;
      }
    }
    return true;
  }

  /**
   * Whether an error while the mod is off is the game's fault. It is not if it is raised in the
   * play file, whose actions may use the mod, or if it also happens to a player who never had the
   * mod.
   */
  private boolean isTheGamesFault(Trouble trouble) {
    String place = Finding.placeIn(trouble.text());
    Path playFile = subject.plan.playFile;
    return !place.isEmpty()
        && (playFile == null || !Finding.isIn(place, String.valueOf(playFile.getFileName())))
        && !raisesWithoutTheSave(place);
  }

  /** Whether a player who never had the mod gets an error at the same place. */
  private boolean raisesWithoutTheSave(String place) {
    Trial trial = outcome.trial;
    try (Instance game = without.start()) {
      return Stream.of(List.of(trial.start()), trial.before(), trial.after())
          .flatMap(List::stream)
          .map(step -> without.attempt(game, step))
          .anyMatch(trouble -> trouble != null && Finding.placeIn(trouble.text()).equals(place));
    }
  }

  private void report(Check check, Trouble trouble, String when) {
    outcome.add(
        check,
        List.of(
            Finding.of(check, trouble.during() + " fails " + when, trouble, trouble.text())
                .orElse(
                    "",
                    "If the game holds something of the mod's, test it with IsMissing, or give the global MissingClass the method.")));
  }
}
