package dev.keepsake.qa.internal;

import dev.keepsake.qa.Step;
import dev.keepsake.qa.internal.play.Instance;
import dev.keepsake.qa.internal.play.State;
import dev.keepsake.qa.internal.play.Trouble;
import dev.keepsake.qa.internal.play.Version;
import dev.keepsake.qa.internal.unsaved.Baseline;
import dev.keepsake.qa.internal.unsaved.Changes;
import dev.keepsake.qa.internal.unsaved.Tracer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How today's game plays a whole trial with no save and load in the middle.
 *
 * @param after the steps that were played, up to one that raised
 * @param trouble what that one raised
 * @param end the state at the end, if it could be saved
 */
record Control(
    List<Step> after,
    @Nullable Trouble trouble,
    Tracer tracer,
    Changes atSave,
    Changes atEnd,
    @Nullable State end) {

  /** Plays the trial. Tracing is slow, so ask for it only if there is something to explain. */
  static Control of(Version version, Trial trial, boolean traced) {
    Tracer tracer = new Tracer();
    try (Instance game = traced ? version.start(tracer::install) : version.start()) {
      Baseline baseline = new Baseline(game);
      tracer.startPlay(baseline);
      for (Step step : Stream.concat(Stream.of(trial.start()), trial.before().stream()).toList()) {
        game.play(step);
        tracer.endStep();
      }
      tracer.stop();
      return onward(version, trial, game, baseline, tracer);
    }
  }

  /** Plays the trial's {@code after} in a game that has played its {@code before}. */
  static Control onward(
      Version version, Trial trial, Instance game, Baseline baseline, Tracer tracer) {
    Changes atSave = baseline.changes();
    version.rebind(game);
    List<Step> played = new ArrayList<>();
    for (Step step : trial.after()) {
      if (!version.isOutOfPlace(game, step)) {
        Trouble trouble = version.attempt(game, step);
        if (trouble != null && !trouble.stopped() && version.isOutOfPlace(game, step)) {
          return new Control(played, null, tracer, atSave, atSave, null);
        }
        played.add(step);
        if (trouble != null) {
          return new Control(played, trouble, tracer, atSave, atSave, null);
        }
      }
    }
    Changes atEnd = baseline.changes();
    return new Control(played, null, tracer, atSave, atEnd, endOf(game));
  }

  /**
   * Saves the state at the end, or returns null if that fails. The failure is not reported here,
   * but by any trial that saves such a state before its load.
   */
  static @Nullable State endOf(Instance game) {
    try {
      return game.trySave().orElse(null);
    } catch (Trouble e) {
      if (e.stopped()) {
        throw e;
      }
      return null;
    }
  }
}
