package dev.keepsake.tools.inspector;

import dev.keepsake.data.AssetRef;
import dev.keepsake.data.DataAssets;
import dev.keepsake.data.DataRef;
import dev.keepsake.data.TableRef;
import dev.keepsake.tools.live.http.Requests;
import io.javalin.config.RoutesConfig;
import io.javalin.http.NotFoundResponse;
import java.util.List;
import java.util.Map;

/** What concerns all of a game's assets: their list, their problems, and the tuning. */
record AssetRoutes(InspectedGame subject) {
  /** A file, whose kind is {@code record}, {@code table} or {@code other}. */
  record Listed(String file, String kind) {}

  record Tuned(String file, String field, Object before, Object after) {}

  record Verdict(boolean keep) {}

  void addTo(RoutesConfig routes) {
    routes.get(
        "/api/assets",
        request -> {
          subject.refresh();
          request.json(subject.withAssets(AssetRoutes::list));
        });
    routes.post(
        "/api/reload",
        request -> {
          subject.reload();
          request.json(Map.of());
        });
    routes.get("/api/problems", request -> request.json(subject.problems()));
    routes.get("/api/tuning", request -> request.json(subject.withAssets(AssetRoutes::tuning)));
    routes.post(
        "/api/tuning", request -> request.json(settle(Requests.body(request, Verdict.class))));
  }

  /** Finds an asset among those that the game has, so that no request can name another file. */
  static AssetRef find(DataAssets assets, String file) {
    catchUp(assets, listed(assets, file).file());
    return listed(assets, file);
  }

  private static AssetRef listed(DataAssets assets, String file) {
    return assets.all().stream()
        .filter(asset -> asset.file().equals(file))
        .findFirst()
        .orElseThrow(() -> new NotFoundResponse("The game has no asset \"" + file + "\"."));
  }

  /**
   * Takes in a file that has changed on disk. A game in play keeps what it has until it reloads.
   */
  static void catchUp(DataAssets assets, String file) {
    if (!assets.isPlaying() && assets.source(file).isStale()) {
      assets.reload();
    }
  }

  /** Whether the disk has changes that a game in play has not read. */
  static boolean lagsBehind(DataAssets assets, String file) {
    return assets.isPlaying() && assets.source(file).isStale();
  }

  private static List<Listed> list(DataAssets assets) {
    return assets.all().stream().map(asset -> new Listed(asset.file(), kindOf(asset))).toList();
  }

  private static String kindOf(AssetRef asset) {
    return asset instanceof DataRef ? "record" : asset instanceof TableRef ? "table" : "other";
  }

  static List<Tuned> tuning(DataAssets assets) {
    FieldJson fieldJson = new FieldJson(assets);
    return assets.tuning().stream()
        .map(
            c ->
                new Tuned(
                    c.asset().file(),
                    c.field(),
                    fieldJson.write(c.before()),
                    fieldJson.write(c.after())))
        .toList();
  }

  private List<Tuned> settle(Verdict verdict) {
    return subject.withAssets(
        assets -> {
          if (verdict.keep) {
            assets.tuning().stream()
                .map(change -> change.asset().file())
                .distinct()
                .toList()
                .forEach(file -> catchUp(assets, file));
            assets.keepTuning();
          } else {
            assets.discardTuning();
          }
          return tuning(assets);
        });
  }
}
