package example.lantern.world;

import dev.keepsake.GameProvider;
import dev.keepsake.KeepsakeBuilder;

/** Lets the {@code keepsake} command start the real game, with no window. */
public final class Provider implements GameProvider {
  @Override
  public KeepsakeBuilder get() {
    return new Engine().builder();
  }
}
