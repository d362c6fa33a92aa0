package dev.keepsake.tools.inspector;

import dev.keepsake.data.AssetSource;
import dev.keepsake.data.DataAssets;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.ConflictResponse;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;

/**
 * Undo and redo, as the texts that each file had. A step holds only for the revision that it left,
 * so none erases what another program wrote. It is used inside {@link InspectedGame#withAssets}.
 */
final class EditHistory {
  private static final int MAX_STEPS = 200;
  private static final long MAX_CHARACTERS = 32L << 20;

  /** The text to go back to, while the file has this revision. */
  private record Step(String file, String revision, String text, boolean redo) {}

  /** The newest is first. */
  private final Deque<Step> steps = new ArrayDeque<>();

  /** Makes a change to a file one that can be undone. */
  void record(DataAssets assets, String file, Runnable change) {
    AssetSource source = assets.source(file);
    AssetSource.Text before = source.read();
    change.run();
    String revision = source.revision();
    if (!revision.equals(before.revision())) {
      steps.removeIf(step -> step.redo && step.file.equals(file));
      push(new Step(file, revision, before.text(), false));
    }
  }

  boolean canStep(String file, String revision, boolean redo) {
    return next(file, revision, redo).isPresent();
  }

  /** Undoes the latest change, or makes the latest undone one again. */
  void step(DataAssets assets, String file, String revision, boolean redo) {
    AssetSource source = assets.source(file);
    if (!source.revision().equals(revision)) {
      throw new ConflictResponse(file + " has changed since it was read.");
    }
    Step step =
        next(file, revision, redo)
            .orElseThrow(
                () -> new BadRequestResponse("There is nothing to " + (redo ? "redo." : "undo.")));
    String text = source.read().text();
    source.replace(revision, step.text);
    steps.remove(step);
    push(new Step(file, source.revision(), text, !redo));
  }

  private Optional<Step> next(String file, String revision, boolean redo) {
    return steps.stream()
        .filter(step -> step.redo == redo && step.file.equals(file))
        .findFirst()
        .filter(step -> step.revision.equals(revision));
  }

  private void push(Step step) {
    steps.push(step);
    while (steps.size() > MAX_STEPS
        || (steps.size() > 1
            && steps.stream().mapToLong(each -> each.text.length()).sum() > MAX_CHARACTERS)) {
      steps.removeLast();
    }
  }
}
