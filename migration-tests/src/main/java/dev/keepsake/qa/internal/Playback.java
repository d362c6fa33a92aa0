package dev.keepsake.qa.internal;

import dev.keepsake.format.SaveFile;
import dev.keepsake.qa.Step;
import dev.keepsake.qa.internal.play.Instance;
import dev.keepsake.qa.internal.play.State;
import dev.keepsake.qa.internal.play.Trouble;
import dev.keepsake.qa.internal.play.Version;
import dev.keepsake.qa.internal.unsaved.Baseline;
import dev.keepsake.qa.internal.unsaved.Tracer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Plays steps in a game that no load has touched, and saves. A step that raises there says nothing
 * about saves and may leave the state half changed, so the play starts again without that action.
 *
 * @param trial less the steps that could not be played
 * @param state null if the game would not save
 * @param slots what the actions had saved by then
 * @param control null unless it was asked for, and there is a save
 */
record Playback(
    Trial trial, @Nullable State state, Map<String, SaveFile> slots, @Nullable Control control) {

  /**
   * Plays a trial's {@code before}.
   *
   * @param controlled whether to find out too how the game goes on with no save
   * @param story hears what was played, even if this throws
   * @throws Trouble if the game cannot start or save, or a step does not end
   */
  static Playback of(
      Version version, Trial trial, boolean controlled, Consumer<List<String>> story) {
    List<Step> steps = new ArrayList<>(trial.before());
    while (true) {
      Trial played;
      State save;
      Map<String, SaveFile> slots;
      boolean changed;
      try (Instance game = version.start()) {
        Baseline baseline = controlled ? new Baseline(game) : null;
        try {
          if (!playAll(version, game, trial.start(), steps)) {
            continue;
          }
        } finally {
          story.accept(game.story());
        }
        played = trial.with(steps, trial.after());
        changed = baseline != null && !baseline.changes().isEmpty();
        save = game.trySave().orElse(null);
        slots = Map.copyOf(game.slots());
        if (baseline == null || save == null) {
          return new Playback(played, save, slots, null);
        } else if (!changed && !game.probe.noticesSaves()) {
          // The save ran none of the game's code, so playing on here is the same as with no save.
          return new Playback(
              played, save, slots, Control.onward(version, played, game, baseline, new Tracer()));
        }
      }
      return new Playback(played, save, slots, Control.of(version, played, changed));
    }
  }

  /**
   * Starts a game and plays the steps, and removes from the list those that cannot be played.
   * Returns false if one raised, and the game must be started again.
   */
  private static boolean playAll(Version version, Instance game, Step start, List<Step> steps) {
    Trouble atStart = version.attempt(game, start);
    if (atStart != null) {
      throw atStart;
    }
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      if (version.isOutOfPlace(game, step)) {
        steps.remove(i--);
        continue;
      }
      Trouble trouble = version.attempt(game, step);
      if (trouble != null && trouble.stopped()) {
        throw trouble;
      } else if (trouble != null) {
        steps.subList(i, steps.size()).removeIf(each -> each.action().equals(step.action()));
        return false;
      }
    }
    return true;
  }
}
