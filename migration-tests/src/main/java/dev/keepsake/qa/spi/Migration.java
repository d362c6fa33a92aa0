package dev.keepsake.qa.spi;

import dev.keepsake.KeepsakeBuilder;
import dev.keepsake.KeepsakeException;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.persistence.LoadReport;
import dev.keepsake.qa.internal.play.Instance;
import dev.keepsake.qa.internal.play.Trouble;
import dev.keepsake.spi.GameProbe;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * A save, brought up to date by loading it into today's game and saving again.
 *
 * @param file with the header and thumbnail that the save had, but for its version and map
 * @param changed whether its version or its state is any different
 */
public record Migration(
    LoadReport report, Set<String> readByFixups, SaveFile file, boolean changed) {
  /**
   * Migrates a save in a fresh instance, which writes nothing.
   *
   * @throws KeepsakeException if the scripts, the load, a handler or the save fails
   */
  public static Migration of(KeepsakeBuilder builder, SaveFile old) {
    try (Instance game = Instance.live(builder)) {
      if (game.view(old).isProfile()) {
        throw new KeepsakeException(
            "it is a profile, and no saved game.\nThe game brings a profile up to date when it starts.");
      }
      game.requireAllMods();
      GameProbe.Loaded result = game.loadWithMods(old);
      game.requireQuietHandlers(Instance.LOADING);

      SaveFile saved = game.save();
      SaveHeader was = old.header();
      SaveHeader now = saved.header();
      Map<String, Object> metadata = new LinkedHashMap<>(was.metadata());
      now.metadata().forEach(metadata::putIfAbsent);
      SaveHeader header =
          new SaveHeader(
              was.displayName(),
              was.time(),
              was.playTime(),
              now.savegameVersion(),
              now.map(),
              was.playthrough(),
              was.kind(),
              metadata,
              now.mods());
      boolean changed =
          was.savegameVersion() != now.savegameVersion()
              || game.view(old).diff(game.view(saved)).findAny().isPresent();
      return new Migration(
          result.report(),
          result.readByFixups(),
          saved.withHeader(header, old.thumbnail().orElse(new byte[0])),
          changed);
    } catch (Trouble e) {
      throw new KeepsakeException(e.text().replaceFirst("^Cannot load: ", ""), e);
    }
  }
}
