package dev.keepsake.qa.spi;

import dev.keepsake.KeepsakeBuilder;
import dev.keepsake.KeepsakeException;
import dev.keepsake.format.SaveFile;
import dev.keepsake.persistence.LoadReport;
import dev.keepsake.qa.internal.play.Instance;
import dev.keepsake.qa.internal.play.Trouble;
import dev.keepsake.spi.GameProbe;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * What loading a save did in a fresh instance. As in a check, its scripts change no file, slot or
 * profile, cannot end the process, and are stopped if they loop.
 *
 * @param notices what the game was told meanwhile
 */
public record LoadTrial(LoadReport report, List<String> notices) {
  /**
   * Tries a load.
   *
   * @throws KeepsakeException if the scripts or the load fail, exit or do not end
   */
  public static LoadTrial of(KeepsakeBuilder builder, SaveFile save) {
    return within(builder, game -> new LoadTrial(game.load(save).report(), game.notices()));
  }

  /** By id, the versions of the mods that such an instance has. */
  public static Map<String, String> modsOf(KeepsakeBuilder builder) {
    return within(builder, game -> modsOf(game.probe));
  }

  /** Likewise for a game that is running. */
  public static Map<String, String> modsOf(GameProbe game) {
    return game.mods().stream()
        .collect(Collectors.toMap(GameProbe.LoadedMod::id, GameProbe.LoadedMod::version));
  }

  private static <T> T within(KeepsakeBuilder builder, Function<Instance, T> work) {
    try (Instance game = Instance.tried(builder)) {
      return work.apply(game);
    } catch (Trouble e) {
      throw new KeepsakeException(e.text(), e);
    }
  }
}
