package dev.keepsake.tools.inspector;

import static dev.keepsake.tools.live.http.Requests.count;
import static dev.keepsake.tools.live.http.Requests.text;

import dev.keepsake.format.Difference;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveView;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.tools.live.http.Requests;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.List;
import java.util.Map;

/** Looking inside one save, from a slot or from an upload. */
final class SaveRoutes {
  /** One more than a page shows, so that it knows whether there are more. */
  private static final int BATCH = TreeLine.PAGE + 1;

  record Opened(String id, long size, int tables, SlotRoutes.Header header, List<String> fixups) {}

  private final SaveStore store;
  private final InspectedGame subject;
  private final OpenSaves open = new OpenSaves();

  SaveRoutes(SaveStore store, InspectedGame subject) {
    this.store = store;
    this.subject = subject;
  }

  void addTo(RoutesConfig routes) {
    routes.get("/api/save", r -> r.json(open(store.read(text(r, "slot"), count(r, "generation")))));
    routes.post("/api/save", r -> r.json(open(SaveFile.of(Requests.upload(r)))));
    routes.get(
        "/api/save/{id}/tree", r -> r.json(tree(r).children(text(r, "at"), count(r, "offset"))));
    routes.get(
        "/api/save/{id}/search", r -> r.json(tree(r).search(text(r, "text"), count(r, "offset"))));
    routes.get("/api/save/{id}/path", r -> r.json(tree(r).only(text(r, "path"))));
    routes.get("/api/save/{id}/sizes", r -> r.json(SaveSizes.below(view(r), text(r, "at"))));
    routes.get("/api/save/{id}/diff", r -> r.json(diff(r)));
    routes.post(
        "/api/save/{id}/load", r -> r.json(TrialLoad.load(subject.builder(), view(r).file())));
  }

  private Opened open(SaveFile file) {
    String id = open.add(file);
    SaveView view = open.view(id);
    return new Opened(
        id,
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
    List<Difference> found =
        open.view(text(request, "from"))
            .diff(view(request))
            .skip(count(request, "offset"))
            .limit(BATCH)
            .toList();
    return Map.of(
        "differences",
        found.subList(0, Math.min(found.size(), TreeLine.PAGE)),
        "more",
        found.size() == BATCH);
  }
}
