package dev.keepsake;

import java.util.function.Supplier;

/**
 * Offers a game's builder to the {@code keepsake} command and the QA kit, so that they start the
 * real game, with its functions, classes, codecs and sections.
 *
 * <p>The class must be public, with a public constructor that takes nothing. Put its full name in
 * the resource {@code META-INF/services/dev.keepsake.GameProvider}.
 */
public interface GameProvider extends Supplier<KeepsakeBuilder> {
  /**
   * Returns a new builder, with Java-side state that no other builder shares. It is called for each
   * of many instances, and with no window open. The tools replace its store and its notices, so
   * they never touch the player's saves.
   */
  @Override
  KeepsakeBuilder get();
}
