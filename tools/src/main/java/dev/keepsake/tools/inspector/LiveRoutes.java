package dev.keepsake.tools.inspector;

import dev.keepsake.spi.GameProbe;
import dev.keepsake.tools.live.http.Requests;
import dev.keepsake.values.Engine.Mode;
import dev.keepsake.values.Entity;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What only a running game has: its variables, entities, screens and mode. */
record LiveRoutes(RunningGame running) {
  record Holder(long id, String name, @Nullable String parent) {}

  /** The first of the entities that match, and how many do. */
  record Holders(List<Holder> entities, int total) {}

  record Threads(double gameTime, List<GameProbe.LiveThread> threads) {}

  record ModeChange(boolean play) {}

  void addTo(RoutesConfig routes) {
    routes.get("/api/live/tree", this::tree);
    routes.get(
        "/api/live/entities",
        r -> r.json(holders(Requests.text(r, "filter").toLowerCase(Locale.ROOT))));
    routes.get("/api/live/screens", r -> r.json(Screens.of(running.game().bindings())));
    routes.get(
        "/api/live/threads",
        r ->
            r.json(
                running.onItsThread(
                    game -> new Threads(game.threads().gameTime(), game.probe().threads()))));
    routes.post("/api/live/mode", this::setMode);
  }

  private void tree(Context request) {
    String at = Requests.text(request, "at");
    int offset = Requests.count(request, "offset");
    request.json(running.onItsThread(game -> new LiveTree(game.probe()).children(at, offset)));
  }

  private Holders holders(String filter) {
    List<Entity> found =
        running.game().values().entities().stream()
            .filter(
                e ->
                    e.name().toLowerCase(Locale.ROOT).contains(filter)
                        || filter.equals("" + e.id()))
            .toList();
    return new Holders(
        found.stream().limit(TreeLine.PAGE).map(LiveRoutes::holder).toList(), found.size());
  }

  private static Holder holder(Entity entity) {
    Entity parent = entity.parent();
    return new Holder(entity.id(), entity.name(), parent == null ? null : parent.name());
  }

  private void setMode(Context request) throws IOException {
    ModeChange asked = Requests.body(request, ModeChange.class);
    request.json(
        running.onItsThread(
            game -> {
              game.setMode(asked.play ? Mode.PLAY : Mode.EDIT);
              return asked;
            }));
  }
}
