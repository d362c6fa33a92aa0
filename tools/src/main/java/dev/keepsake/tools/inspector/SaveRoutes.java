package dev.keepsake.tools.inspector;

import static dev.keepsake.tools.live.http.Requests.count;
import static dev.keepsake.tools.live.http.Requests.text;

import dev.keepsake.format.Difference;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveView;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.qa.spi.LoadTrial;
import dev.keepsake.tools.live.http.Requests;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Looking inside one save, from a slot or from an upload. */
final class SaveRoutes {
  /** One more than a page shows, so that it knows whether there are more. */
  private static final int BATCH = TreeLine.PAGE + 1;

  /** A save, with its generation if it is from the store. */
  record Opened(
      String id,
      int generation,
      boolean profile,
      long size,
      int tables,
      SlotRoutes.Header header,
      List<String> fixups) {}

  /** A difference, and what to ask each save's tree for to open its value. */
  record Line(Difference difference, @Nullable String beforeAt, @Nullable String afterAt) {}

  private final SaveStore store;
  private final InspectedGame subject;
  private final OpenSaves open = new OpenSaves();

  SaveRoutes(SaveStore store, InspectedGame subject) {
    this.store = store;
    this.subject = subject;
  }

  void addTo(RoutesConfig routes) {
    routes.get("/api/save", r -> r.json(openStored(r)));
    routes.post("/api/save", r -> r.json(open(SaveFile.of(Requests.upload(r)), 0)));
    routes.get(
        "/api/save/{id}/tree", r -> r.json(tree(r).children(text(r, "at"), count(r, "offset"))));
    routes.get(
        "/api/save/{id}/search", r -> r.json(tree(r).search(text(r, "text"), count(r, "offset"))));
    routes.get("/api/save/{id}/path", r -> r.json(tree(r).only(text(r, "path"))));
    routes.get("/api/save/{id}/sizes", r -> r.json(view(r).shares(Requests.counts(r, "trail"))));
    routes.get("/api/save/{id}/diff", r -> r.json(diff(r)));
    routes.post(
        "/api/save/{id}/load", r -> r.json(LoadTrial.of(subject.builder(), view(r).file())));
  }

  private Opened openStored(Context request) {
    StoredSaves.Found found =
        new StoredSaves(store, text(request, "slot")).find(text(request, "stamp"));
    return open(found.file(), found.generation());
  }

  private Opened open(SaveFile file, int generation) {
    String id = open.add(file);
    SaveView view = open.view(id);
    return new Opened(
        id,
        generation,
        view.isProfile(),
        file.summary().size(),
        view.tableCount(),
        SlotRoutes.Header.of(file.summary()),
        view.fixups());
  }

  private SaveView view(Context request) {
    return open.view(request.pathParam("id"));
  }

  private SaveTree tree(Context request) {
    return new SaveTree(view(request));
  }

  private Map<String, Object> diff(Context request) {
    SaveTree before = new SaveTree(open.view(text(request, "from")));
    SaveTree after = tree(request);
    List<Line> found =
        before
            .view()
            .contrasts(after.view())
            .skip(count(request, "offset"))
            .limit(BATCH)
            .map(
                each ->
                    new Line(
                        each.difference(),
                        before.opening(each.before(), each.difference().path()),
                        after.opening(each.after(), each.difference().path())))
            .toList();
    return Map.of(
        "differences",
        found.subList(0, Math.min(found.size(), TreeLine.PAGE)),
        "more",
        found.size() == BATCH);
  }
}
