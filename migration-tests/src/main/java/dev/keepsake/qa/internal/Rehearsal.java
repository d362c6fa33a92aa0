package dev.keepsake.qa.internal;

import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveView;
import dev.keepsake.qa.Step;
import dev.keepsake.qa.internal.play.Instance;
import dev.keepsake.qa.internal.play.Trouble;
import dev.keepsake.qa.internal.play.Version;
import dev.keepsake.qa.internal.unsaved.Baseline;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Plays steps in a game that no load has touched, and saves. A step that raises there says nothing
 * about saves and may leave the state half changed, so the play starts again without that action.
 *
 * @param steps those that could be played
 * @param save null if the game would not save
 * @param changedUnsaved whether play changed anything that no save holds
 */
record Rehearsal(
    List<Step> steps,
    List<String> story,
    @Nullable SaveView save,
    Map<String, SaveFile> slots,
    boolean changedUnsaved) {

  /**
   * Plays a trial's {@code before}.
   *
   * @param progress hears the story so far, which matters if this throws
   * @throws Trouble if the game cannot start or save, or a step does not end
   */
  static Rehearsal of(Version version, Trial trial, Consumer<List<String>> progress) {
    List<Step> steps = new ArrayList<>(trial.before());
    while (true) {
      try (Instance game = version.start()) {
        try {
          Baseline baseline =
              trial.origin() == Trial.Origin.NEW_GAME ? new Baseline(game.engine) : null;
          Trouble atStart = version.attempt(game, trial.start());
          if (atStart != null) {
            throw atStart;
          }
          if (playAll(version, game, steps)) {
            boolean changed = baseline != null && !baseline.changes().isEmpty();
            return new Rehearsal(
                steps,
                game.story(),
                game.trySave().map(game::view).orElse(null),
                game.slots(),
                changed);
          }
        } finally {
          progress.accept(game.story());
        }
      }
    }
  }

  private static boolean playAll(Version version, Instance game, List<Step> steps) {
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
