package dev.keepsake.tools.inspector;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepsake.data.AssetSource;
import dev.keepsake.data.DataAssets;
import dev.keepsake.tools.live.http.Requests;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.io.IOException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What is wrong in one file, and mending it: field by field, or in its text. */
record SourceRoutes(InspectedGame subject, EditHistory history) {
  /**
   * A finding. That of an unknown field stands for all the rows that have the field.
   *
   * @param asked whether it is at the place that the request gave
   */
  record Found(AssetSource.Finding finding, int times, boolean asked) {}

  /** The first findings, led by the one that was asked for, and how many there are. */
  record Findings(String revision, List<Found> found, int total) {}

  record Shown(String revision, String text, boolean playing) {}

  /** A field to rename, or to remove if the name is empty. */
  record Mend(String revision, String field, String name) {}

  void addTo(RoutesConfig routes) {
    routes.get("/api/source", request -> request.json(with(request, SourceRoutes::show)));
    routes.get("/api/source/findings", this::findings);
    routes.post("/api/source", this::replace);
    routes.post("/api/source/field", this::mend);
  }

  private <T> T with(Context request, BiFunction<DataAssets, String, T> work) {
    String file = Requests.text(request, "file");
    return subject.withAssets(
        assets -> {
          AssetRoutes.catchUp(assets, file);
          return work.apply(assets, file);
        });
  }

  private static Shown show(DataAssets assets, String file) {
    AssetSource.Text read = assets.source(file).read();
    return new Shown(read.revision(), read.text(), assets.isPlaying());
  }

  private void findings(Context request) {
    int line = Requests.count(request, "line");
    int column = Requests.count(request, "column");
    request.json(with(request, (assets, file) -> findings(assets.source(file), line, column)));
  }

  private static Findings findings(AssetSource source, int line, int column) {
    Map<Object, Found> merged = new LinkedHashMap<>();
    for (AssetSource.Finding each : source.findings()) {
      boolean asked = each.problem().line() == line && each.problem().column() == column;
      merged.merge(
          each.unknown() ? each.field() : each,
          new Found(each, 1, asked),
          (first, next) ->
              new Found((asked ? next : first).finding, first.times + 1, first.asked || asked));
    }
    Stream<Found> found = merged.values().stream().sorted(Comparator.comparing(f -> !f.asked));
    return new Findings(source.revision(), found.limit(TreeLine.PAGE).toList(), merged.size());
  }

  private void replace(Context request) throws IOException {
    String revision = Requests.text(request, "revision");
    String text = new String(Requests.upload(request), UTF_8);
    change(request, source -> source.replace(revision, text));
  }

  private void mend(Context request) throws IOException {
    Mend asked = Requests.body(request, Mend.class);
    change(
        request,
        source -> {
          if (asked.name.isEmpty()) {
            source.removeField(asked.revision, asked.field);
          } else {
            source.renameField(asked.revision, asked.field, asked.name);
          }
        });
  }

  private void change(Context request, Consumer<AssetSource> change) {
    request.json(
        with(
            request,
            (assets, file) -> {
              history.record(assets, file, () -> change.accept(assets.source(file)));
              return Map.of("revision", assets.source(file).revision());
            }));
  }
}
