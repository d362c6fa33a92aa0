package dev.keepsake.qa.internal;

import dev.keepsake.format.SaveFile;
import dev.keepsake.persistence.spi.LooseSaves;
import dev.keepsake.qa.Step;
import dev.keepsake.qa.internal.play.Instance;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One save and load, with the play around it.
 *
 * @param shipped the save, for the origin {@code CORPUS}
 * @param seed of the new game that comes before {@code before}
 */
record Trial(
    Origin origin, @Nullable Shipped shipped, int seed, List<Step> before, List<Step> after) {
  /** What makes the save. */
  enum Origin {
    OLD_GAME,
    NEW_GAME,
    CORPUS
  }

  /** A save that the kit did not generate. It is read at each use, since a corpus can be large. */
  record Shipped(String name, Supplier<SaveFile> file) {
    static Shipped at(Path path) {
      return new Shipped(path.toString(), () -> LooseSaves.read(path));
    }
  }

  Trial with(List<Step> otherBefore, List<Step> otherAfter) {
    return new Trial(origin, shipped, seed, List.copyOf(otherBefore), List.copyOf(otherAfter));
  }

  Step start() {
    return new Step(Instance.NEW_GAME, null, seed);
  }
}
