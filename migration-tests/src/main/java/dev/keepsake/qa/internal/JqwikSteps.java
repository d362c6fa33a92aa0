package dev.keepsake.qa.internal;

import dev.keepsake.qa.Step;
import dev.keepsake.qa.internal.play.Instance;
import dev.keepsake.qa.internal.play.Moves;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/** Sequences of steps, which jqwik generates and shrinks. */
public final class JqwikSteps {
  private static final int MAX_LENGTH = 24;

  private JqwikSteps() {}

  public static Arbitrary<List<Step>> of(Moves moves) {
    List<Step> kinds = new ArrayList<>();
    // Each action is listed several times, so that new games and map changes are the rarer.
    for (int i = 0; i < 4; i++) {
      moves.actions().forEach(name -> kinds.add(new Step(name, null, 0)));
    }
    moves.maps().forEach(map -> kinds.add(new Step(Instance.CHANGE_MAP, map, 0)));
    kinds.add(new Step(Instance.NEW_GAME, null, 0));
    return Combinators.combine(Arbitraries.of(kinds), Arbitraries.integers().greaterOrEqual(0))
        .as((kind, seed) -> new Step(kind.action(), kind.map(), seed))
        .list()
        .ofMaxSize(MAX_LENGTH);
  }
}
