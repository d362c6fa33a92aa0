package dev.keepsake.qa;

import dev.keepsake.Keepsake;
import java.util.function.IntUnaryOperator;

/** Something that a player can do, written in Java. It throws if the game is broken. */
@FunctionalInterface
public interface Action {
  /**
   * Plays one move.
   *
   * @param random gives a whole number from 1 to its argument. Use no other source of chance
   */
  void play(Keepsake game, IntUnaryOperator random);
}
