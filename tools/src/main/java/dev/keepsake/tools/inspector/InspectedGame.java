package dev.keepsake.tools.inspector;

import dev.keepsake.KeepsakeBuilder;
import dev.keepsake.KeepsakeException;
import dev.keepsake.data.DataAssets;
import dev.keepsake.data.Problem;
import dev.keepsake.qa.spi.LoadTrial;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The game that is inspected: a running one, a folder, or none. Any thread may ask. */
sealed interface InspectedGame permits GameFolder, RunningGame, InspectedGame.None {
  /** Does some work that has the data assets to itself. The result must not refer to them. */
  <T> T withAssets(Function<DataAssets, T> work);

  /** Takes in what has changed on disk, if that disturbs nobody. */
  default void refresh() {}

  /** Reads the scripts and the assets again. */
  void reload();

  List<Problem> problems();

  /** A new builder, for a second instance. */
  KeepsakeBuilder builder();

  /** By id, the versions of the mods that it has. */
  default Map<String, String> mods() {
    return LoadTrial.modsOf(builder());
  }

  /** There are only saves. */
  record None() implements InspectedGame {
    private static KeepsakeException refusal() {
      return new KeepsakeException(
          "This needs a game.\nStart the inspector as 'keepsake inspect GAME'.");
    }

    @Override
    public <T> T withAssets(Function<DataAssets, T> work) {
      throw refusal();
    }

    @Override
    public void reload() {
      throw refusal();
    }

    @Override
    public List<Problem> problems() {
      throw refusal();
    }

    @Override
    public KeepsakeBuilder builder() {
      throw refusal();
    }
  }
}
