package dev.keepsake.qa.internal;

import dev.keepsake.qa.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Makes a failing trial as short and as plain as it can be while it shows the same fault. */
final class Shrinker {
  /** Each run starts the game several times. */
  private static final int MAX_RUNS = 400;

  private final Function<Trial, Outcome> run;
  private final String fault;
  private Outcome best;
  private int runs;

  private Shrinker(Outcome failing, String fault, Function<Trial, Outcome> run) {
    this.best = failing;
    this.fault = fault;
    this.run = run;
  }

  /** Returns the smallest outcome found that has a finding with the key {@code fault}. */
  static Outcome shrink(Outcome failing, String fault, Function<Trial, Outcome> run) {
    Shrinker shrinker = new Shrinker(failing, fault, run);
    shrinker.shorten();
    // Larger numbers may reach a threshold in fewer steps, and smaller ones are easier to read.
    shrinker.reseed(Step.HIGHEST);
    shrinker.shorten();
    shrinker.reseed(Step.LOWEST);
    shrinker.shorten();
    return shrinker.best;
  }

  private void shorten() {
    int size;
    do {
      size = steps().size();
      for (int chunk = size; chunk > 0; chunk = chunk > 3 ? (chunk + 1) / 2 : chunk - 1) {
        for (int end = steps().size(); end >= chunk; ) {
          end -= remove(end - chunk, end) || chunk > 3 ? chunk : 1;
          end = Math.min(end, steps().size());
        }
      }
    } while (steps().size() < size);
  }

  private boolean remove(int from, int to) {
    List<Step> steps = steps();
    int split = best.trial.before().size();
    steps.subList(from, to).clear();
    return accept(steps, split - (Math.min(to, split) - Math.min(from, split)));
  }

  private void reseed(int seed) {
    for (int i = 0; i < steps().size(); i++) {
      List<Step> steps = steps();
      Step step = steps.get(i);
      if (step.seed() != seed && step.map() == null) {
        steps.set(i, new Step(step.action(), null, seed));
        accept(steps, best.trial.before().size());
      }
    }
  }

  private List<Step> steps() {
    List<Step> steps = new ArrayList<>(best.trial.before());
    steps.addAll(best.trial.after());
    return steps;
  }

  private boolean accept(List<Step> steps, int split) {
    if (runs++ >= MAX_RUNS) {
      return false;
    }
    Outcome outcome =
        run.apply(best.trial.with(steps.subList(0, split), steps.subList(split, steps.size())));
    boolean fails = outcome.find(fault).isPresent();
    best = fails ? outcome : best;
    return fails;
  }
}
