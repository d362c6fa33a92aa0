package dev.keepsake.qa;

import org.jspecify.annotations.Nullable;

/**
 * One move of generated play.
 *
 * @param action the name of one of the game's actions, {@code NewGame} or {@code ChangeMap}
 * @param map where a {@code ChangeMap} of the kit's own goes, else null
 * @param seed decides what the action's {@code random}, and {@code AsyncRand}, give. With {@link
 *     #LOWEST} and {@link #HIGHEST}, {@code random} always gives that end of its range
 */
public record Step(String action, @Nullable String map, int seed) {
  /** The seed with which {@code random(n)} always gives 1. */
  public static final int LOWEST = 0;

  /** The seed with which {@code random(n)} always gives {@code n}. */
  public static final int HIGHEST = 1;

  @Override
  public String toString() {
    return map == null ? action + "#" + seed : action + "(\"" + map + "\")";
  }
}
