package dev.keepsake;

import dev.keepsake.internal.game.Parts;
import dev.keepsake.internal.game.ProfileKeeper;
import java.util.Optional;

/** What belongs to the player and outlives every game: the variables of {@code ProfileVar}. */
public final class Profile {
  private final ProfileKeeper keeper;

  Profile(Parts game) {
    this.keeper = game.profile();
  }

  /** {@code SaveProfile}: writes what has changed, and returns once it is durable. */
  public void save() {
    keeper.save();
  }

  /** What the player should hear of, if the profile was damaged or could not be loaded. */
  public Optional<String> problem() {
    return keeper.problem();
  }
}
