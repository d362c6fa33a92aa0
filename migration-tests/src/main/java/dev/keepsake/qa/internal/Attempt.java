package dev.keepsake.qa.internal;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveView;
import dev.keepsake.qa.Check;
import dev.keepsake.qa.Step;
import dev.keepsake.qa.internal.checks.Differences;
import dev.keepsake.qa.internal.checks.Finding;
import dev.keepsake.qa.internal.checks.JavaFields;
import dev.keepsake.qa.internal.checks.Links;
import dev.keepsake.qa.internal.play.Instance;
import dev.keepsake.qa.internal.play.State;
import dev.keepsake.qa.internal.play.Trouble;
import dev.keepsake.qa.internal.play.Version;
import dev.keepsake.qa.internal.unsaved.Baseline;
import dev.keepsake.qa.internal.unsaved.Changes;
import dev.keepsake.qa.internal.unsaved.Losses;
import dev.keepsake.spi.GameProbe;
import dev.keepsake.spi.Steps;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs one {@link Trial} through the checks. Only one instance of the game is open at a time. */
final class Attempt {
  private static final Pattern NEEDED_BY = Pattern.compile(", which (\\w+)");

  private final Subject subject;
  private final Version game;
  private final Outcome outcome;
  private final boolean ownSave;

  private Map<String, SaveFile> slots = Map.of();
  private @Nullable Control control;

  /** The profile of the player who made the save. */
  private @Nullable SaveView profile;

  /** The state that was saved, if the kit made the save. */
  private @Nullable State atSave;

  /** The state right after the load, and once play has gone on from it. */
  private @Nullable State loaded;

  private @Nullable State end;

  private Attempt(Subject subject, Trial trial) {
    this.subject = subject;
    this.game = subject.game;
    this.outcome = new Outcome(trial);
    this.ownSave = trial.origin() == Trial.Origin.NEW_GAME;
  }

  static Outcome of(Subject subject, Trial trial) {
    Attempt attempt = new Attempt(subject, trial);
    try {
      attempt.run();
    } catch (Trouble e) {
      attempt.failed(e);
    }
    return attempt.outcome;
  }

  private void run() {
    SaveView saved = outcome.trial.shipped() == null ? generate() : read(outcome.trial.shipped());
    if (saved == null) {
      return;
    }
    outcome.save = saved.file();
    if (saved.isProfile()) {
      checkProfile(saved);
      return;
    } else if (!ownSave && profile != null) {
      checkProfile(profile);
    }
    try (Instance instance = game.startWith(profile)) {
      try {
        loadAndPlay(instance, saved);
      } finally {
        outcome.storyAfter = instance.story();
      }
    }
    if (loaded != null) {
      if (!ownSave) {
        checkShape(saved, loaded.save());
      }
      if (ownSave
          && saved.file().summary().checksum().equals(loaded.save().file().summary().checksum())) {
        // Loading the same state again, in an instance that starts alike, would give it again.
        outcome.ran.add(Check.STABLE);
      } else {
        loadAgain(loaded);
      }
      if (ownSave && outcome.findings.isEmpty()) {
        Absence.check(subject, outcome, loaded, slots);
      }
    }
  }

  /** Checks that an earlier version's profile loads, and serves today's scripts. */
  private void checkProfile(SaveView earlier) {
    SaveView now;
    try (Instance instance = game.startWith(earlier)) {
      outcome.ran.add(Check.LOADS);
      outcome.add(Check.STILL_LINKED, Links.check(instance.probe, game));
      now = instance.profile();
    }
    outcome.add(Check.NOTHING_LOST, subject.discards.checkProfile(earlier));
    if (now != null) {
      checkShape(earlier, now);
    }
  }

  private @Nullable SaveView read(Trial.Shipped shipped) {
    try {
      return SaveView.of(shipped.file().get(), game.declared().limits());
    } catch (SaveException e) {
      outcome.add(
          Check.LOADS,
          List.of(
              new Finding(
                  Check.LOADS,
                  shipped.name(),
                  shipped.name() + " cannot be read",
                  "",
                  List.of(e.problem() + "."),
                  e.remedy())));
      return null;
    }
  }

  private @Nullable SaveView generate() {
    Trial trial = outcome.trial;
    Playback rehearsal;
    try {
      rehearsal =
          Playback.of(
              subject.maker(trial.origin()),
              trial,
              ownSave && subject.plan.hasActions(),
              story -> outcome.storyBefore = story);
    } catch (Trouble e) {
      if (ownSave
          || e.stopped()
          || !e.during().equals(Instance.SAVING)
          || trial.before().isEmpty()) {
        throw e;
      }
      // The old game has shipped. A state that it cannot save is in no player's save.
      subject.notes.add("Some play on the old game could not be saved, and was left out.");
      return null;
    }
    outcome.trial = rehearsal.trial();
    control = rehearsal.control();
    slots = rehearsal.slots();
    atSave = rehearsal.state();
    if (atSave != null) {
      profile = atSave.profile();
      (ownSave ? subject.shapes.today : subject.shapes.old).learn(atSave);
      if (control != null) {
        outcome.trial = trial.with(outcome.trial.before(), control.after());
        Optional.ofNullable(control.end()).ifPresent(subject.shapes.today::learn);
      }
    }
    return atSave == null ? null : atSave.save();
  }

  private void loadAndPlay(Instance instance, SaveView saved) {
    Baseline baseline = new Baseline(instance);
    instance.slots().putAll(slots);
    GameProbe.Loaded result = instance.loadWithMods(saved.file());
    for (String mod : result.report().missingMods()) {
      subject.notes.add(
          "Some saves have the mod " + mod + ", which is not there. Its state is only carried.");
    }
    outcome.ran.add(Check.LOADS);
    List<Finding> lost = subject.discards.check(result, saved);
    List<Finding> copies = Links.check(instance.probe, game);
    outcome.findings.addAll(lost);
    outcome.findings.addAll(copies);
    if (!ownSave) {
      outcome.ran.addAll(List.of(Check.NOTHING_LOST, Check.STILL_LINKED));
    }
    boolean quiet = survives(() -> instance.requireQuietHandlers(Instance.LOADING));
    Losses losses =
        control == null ? null : new Losses(control.atSave(), control.tracer(), baseline.changes());
    if (losses != null) {
      outcome.add(Check.FORGOTTEN_STATE, losses.forgotten());
    }
    if (!ownSave || subject.expectsOfOwnSaves()) {
      subject.plan.expectations.forEach(lua -> expect(instance, lua));
    }
    loaded = instance.trySave().orElse(null);
    if (ownSave && atSave != null && loaded != null) {
      compareFields(atSave, loaded);
    }
    if (quiet && survives(() -> playOn(instance))) {
      Changes atEnd = losses == null ? null : baseline.changes();
      end = subject.plan.hasActions() ? Control.endOf(instance) : null;
      if (control != null && losses != null && atEnd != null) {
        compareWith(control, losses, atEnd, instance.probe);
      }
    }
  }

  private void compareFields(State saved, State afterLoad) {
    List<Finding> lost = JavaFields.check(saved, afterLoad, game);
    if (!lost.isEmpty()) {
      outcome.add(Check.FORGOTTEN_STATE, lost);
    }
  }

  private void expect(Instance instance, String lua) {
    List<String> details;
    try {
      if (instance.holds(lua)) {
        return;
      }
      details =
          instance.probe.variables().entrySet().stream()
              .filter(
                  each ->
                      Pattern.compile("(?<![\\w.])" + Pattern.quote(each.getKey()) + "\\b")
                              .matcher(lua)
                              .find()
                          && !each.getValue().istable())
              .map(each -> each.getKey() + " is " + Steps.literal(each.getValue()) + ".")
              .toList();
    } catch (Trouble e) {
      if (e.stopped()) {
        throw e;
      }
      details = List.of("It raised: " + e.text());
    }
    outcome.findings.add(
        new Finding(
            Check.LOADS,
            lua,
            "the expectation " + lua + " does not hold after the load",
            "",
            details,
            ""));
  }

  private void playOn(Instance instance) {
    List<Step> played = new ArrayList<>();
    try {
      for (Step step : outcome.trial.after()) {
        if (!game.isOutOfPlace(instance, step)) {
          played.add(step);
          if (instance.actions().contains(step.action())) {
            outcome.ran.add(Check.PLAYS_ON);
          }
          instance.play(step);
        }
      }
    } finally {
      outcome.trial = outcome.trial.with(outcome.trial.before(), played);
    }
  }

  private boolean survives(Runnable play) {
    try {
      play.run();
      return true;
    } catch (Trouble e) {
      if (e.stopped()) {
        throw e;
      }
      Finding finding =
          Finding.of(
              Check.PLAYS_ON,
              e.during().equals(Instance.LOADING)
                  ? "after the load"
                  : e.during() + " raises after the load",
              e,
              e.text());
      Trouble anyway = control == null ? null : control.trouble();
      boolean always = anyway != null && anyway.text().equals(e.text());
      outcome.findings.add(
          finding.orElse(
              "",
              always
                  ? "It raises without the save and the load too. Mend the game, or guard the action."
                  : ownSave
                      ? ""
                      : "If it meets a value that only old saves have, convert that in a fixup."));
      return false;
    }
  }

  private void compareWith(Control unsaved, Losses losses, Changes atEnd, GameProbe probe) {
    Trouble trouble = unsaved.trouble();
    State expected = unsaved.end();
    if (trouble != null) {
      outcome.add(
          Check.SAME_FUTURE,
          List.of(
              Finding.of(
                  Check.SAME_FUTURE,
                  trouble.during() + " raises, but only without the save and the load",
                  trouble,
                  trouble.text())));
    }
    if (expected == null || end == null) {
      return;
    }
    outcome.findings.addAll(losses.refilledDifferently(unsaved.atEnd(), atEnd));
    Differences differences = new Differences(expected, end, losses.any(), game);
    outcome.ran.add(Check.SAME_FUTURE);
    if (differences.any()) {
      Finding future = differences.otherFuture();
      List<String> excluded =
          probe.variables().keySet().stream().filter(probe::isExcluded).toList();
      boolean explained =
          outcome.findings.stream().anyMatch(each -> each.check() == Check.FORGOTTEN_STATE);
      if (!explained && differsAnyway(expected)) {
        future =
            future.with(
                "The same steps also end differently with no save. A static field, the clock or hash order affects play.");
      } else if (!explained && !excluded.isEmpty()) {
        future =
            future.with(
                "These variables are excluded from saves: " + String.join(", ", excluded) + ".");
      } else if (!explained
          && atSave != null
          && loaded != null
          && !new Differences(atSave, loaded, false, game).any()) {
        outcome.findings.addAll(losses.suspects());
      }
      outcome.findings.add(future);
    }
  }

  private boolean differsAnyway(State expected) {
    State again = Control.of(game, outcome.trial, false).end();
    return again != null && new Differences(expected, again, true, game).any();
  }

  private void checkShape(SaveView saved, SaveView state) {
    boolean generated = outcome.trial.shipped() == null;
    List<Finding> misfits = subject.shapes.check(saved, state, generated);
    if (!misfits.isEmpty() && generated) {
      // If the same play gives today's game the same shape, that shape was only rare.
      Optional.ofNullable(Playback.of(game, outcome.trial, false, unused -> {}).state())
          .ifPresent(subject.shapes.today::learn);
      misfits = subject.shapes.check(saved, state, true);
    }
    outcome.add(Check.SHAPE, misfits);
  }

  /**
   * Loads the state once more, which must change nothing. For an old save it also plays on, and
   * compares the two ends. They differ if a fixup did something that no save holds.
   */
  private void loadAgain(State first) {
    try (Instance instance = game.startWith(first.profile())) {
      instance.slots().putAll(slots);
      instance.loadWithMods(first.save().file());
      if (!survives(() -> instance.requireQuietHandlers(Instance.LOADING))) {
        return;
      }
      State second = instance.trySave().orElse(null);
      if (second == null) {
        return;
      }
      if (!ownSave) {
        compareFields(first, second);
      }
      Differences drift = new Differences(first, second, false, game);
      outcome.add(Check.STABLE, drift.any() ? List.of(drift.unstable()) : List.of());
      if (!ownSave && !drift.any() && end != null && survives(() -> playOn(instance))) {
        State otherEnd = Control.endOf(instance);
        if (otherEnd != null) {
          Differences future = new Differences(end, otherEnd, true, game);
          outcome.add(
              Check.SAME_FUTURE,
              future.any()
                  ? List.of(
                      future
                          .otherFuture()
                          .with("The game was saved and loaded once more, right after this load."))
                  : List.of());
        }
      }
    }
  }

  private void failed(Trouble trouble) {
    outcome.stopped = trouble.stopped();
    String during = trouble.during();
    boolean playing = during.startsWith("the action") || during.equals(Instance.CHANGE_MAP);
    Check check = playing ? Check.PLAYS_ON : Check.LOADS;
    boolean onOldGame = outcome.trial.origin() == Trial.Origin.OLD_GAME && outcome.save == null;
    String summary =
        during
            + (trouble.stopped() ? " does not end" : " fails")
            + (onOldGame ? ", on the old game" : "");
    // Each missing name, and each value that cannot be saved, is a fault of its own.
    for (String error : trouble.text().split("\n(Also, |(?=Cannot save ))", -1)) {

      Matcher needed = NEEDED_BY.matcher(error);
      String place = needed.find() ? game.declared().placeOf(needed.group(1)).orElse("") : "";
      outcome.add(
          check,
          List.of(
              Finding.of(check, summary, trouble, error)
                  .orElse(
                      place,
                      during.equals(Instance.NEW_GAME)
                          ? "If a new game needs settings, give the play file an action named NewGame."
                          : "")));
    }
  }
}
