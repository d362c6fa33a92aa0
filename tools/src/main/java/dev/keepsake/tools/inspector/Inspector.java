package dev.keepsake.tools.inspector;

import dev.keepsake.GameProvider;
import dev.keepsake.Keepsake;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.qa.spi.GameBoot;
import dev.keepsake.tools.live.http.Announcement;
import io.javalin.config.RoutesConfig;
import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The inspector's page and everything that it asks for, as routes of a server. */
public final class Inspector {
  /**
   * What the page is looking at.
   *
   * @param game null if there are only saves
   * @param mode null unless the game is running
   * @param frozen whether it is running, but neither ends frames nor calls {@code deliver}
   */
  record Status(@Nullable String game, @Nullable String mode, boolean frozen) {}

  /** A game that the page can attach to. */
  record Attachable(String game, long pid, URI address) {}

  private Inspector() {}

  /** Adds the inspector of a running game, and of the saves that it uses. */
  public static void addTo(
      RoutesConfig routes, Keepsake game, @Nullable GameProvider copies, String name) {
    RunningGame running = new RunningGame(game, copies);
    addTo(routes, running, game.probe().store());
    new LiveRoutes(running).addTo(routes);
    routes.get(
        "/api/status",
        request ->
            request.json(
                new Status(name, game.values().engine().mode().toString(), running.isFrozen())));
  }

  /** Adds the inspector of some saves, and of a game that is not running, if one is given. */
  public static void addTo(RoutesConfig routes, @Nullable GameBoot game, SaveStore saves) {
    addTo(routes, game == null ? new InspectedGame.None() : new GameFolder(game), saves);
    Status status =
        new Status(
            game == null ? null : game.path().toAbsolutePath().normalize().toString(), null, false);
    routes.get("/api/status", request -> request.json(status));
    routes.get("/api/games", request -> request.json(attachable()));
  }

  private static void addTo(RoutesConfig routes, InspectedGame subject, SaveStore saves) {
    PageFiles.addTo(routes);
    new SlotRoutes(saves).addTo(routes);
    new SaveRoutes(saves, subject).addTo(routes);
    routes.get("/api/mods", request -> request.json(subject.mods()));
    new AssetRoutes(subject).addTo(routes);
    new RecordRoutes(subject).addTo(routes);
    EditHistory history = new EditHistory();
    new TableRoutes(subject, history).addTo(routes);
    new SourceRoutes(subject, history).addTo(routes);
  }

  private static List<Attachable> attachable() {
    return Announcement.running().stream()
        .map(g -> new Attachable(g.game(), g.pid(), g.page()))
        .toList();
  }
}
