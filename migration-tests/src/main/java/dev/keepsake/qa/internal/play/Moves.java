package dev.keepsake.qa.internal.play;

import dev.keepsake.qa.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * What generated play can do on one version.
 *
 * @param actions by name, without {@code NewGame}
 * @param keepsMaps if so, play changes maps often enough to come back to them
 */
public record Moves(List<String> actions, List<String> maps, boolean keepsMaps) {
  /** Steps for a game that has just started. */
  public List<Step> opening(Random random, int length, boolean onMap) {
    List<Step> steps = new ArrayList<>();
    if (onMap) {
      enterMap(random, steps);
    }
    for (Step step : onward(random, length)) {
      if (random.nextInt(30) == 0) {
        steps.add(new Step(Instance.NEW_GAME, null, seed(random)));
        enterMap(random, steps);
      }
      steps.add(step);
    }
    return steps;
  }

  /** Steps within a running game. */
  public List<Step> onward(Random random, int length) {
    List<Step> steps = new ArrayList<>();
    List<String> chosen = choose(random);
    for (int i = 0; i < length; i++) {
      if (chosen.isEmpty() ? i == 0 || keepsMaps : random.nextInt(keepsMaps ? 4 : 10) == 0) {
        enterMap(random, steps);
      } else if (!chosen.isEmpty()) {
        steps.add(new Step(chosen.get(random.nextInt(chosen.size())), null, seed(random)));
      }
    }
    return steps;
  }

  /** Half the sequences use a few actions only, which reaches what takes many repeats. */
  private List<String> choose(Random random) {
    if (actions.size() < 2 || random.nextBoolean()) {
      return actions;
    }
    return random.ints(1 + random.nextInt(3), 0, actions.size()).mapToObj(actions::get).toList();
  }

  private void enterMap(Random random, List<Step> steps) {
    if (actions.contains(Instance.CHANGE_MAP)) {
      steps.add(new Step(Instance.CHANGE_MAP, null, seed(random)));
    } else if (!maps.isEmpty()) {
      steps.add(new Step(Instance.CHANGE_MAP, maps.get(random.nextInt(maps.size())), seed(random)));
    }
  }

  public static int seed(Random random) {
    return random.nextInt(8) == 0 ? random.nextInt(2) : random.nextInt(Integer.MAX_VALUE);
  }
}
