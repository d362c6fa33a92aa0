package dev.keepsake.tools.inspector;

import com.fasterxml.jackson.databind.JsonNode;
import dev.keepsake.data.AssetRef;
import dev.keepsake.data.DataAssets;
import dev.keepsake.data.DataRef;
import dev.keepsake.tools.live.http.Requests;
import io.javalin.config.RoutesConfig;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reading, editing and tuning one record. */
record RecordRoutes(InspectedGame subject) {
  /**
   * A record as its editor shows it.
   *
   * @param own the fields that its file sets
   * @param inherited what the fields would be if it set none
   * @param tuningWaits whether play has left tuning, in any record, to keep or discard
   * @param stale whether the disk has changes that a game in play has not read
   */
  record Shown(
      String type,
      @Nullable String base,
      String revision,
      boolean playing,
      boolean tuningWaits,
      boolean stale,
      List<FieldView> fields,
      Object values,
      Object own,
      Object inherited,
      List<AssetRoutes.Tuned> tuned) {}

  /** Changes by path, to the file as it was at {@code revision}. */
  record Edit(String revision, Map<String, JsonNode> set, List<String> revert) {}

  record Tuning(String field, JsonNode value) {}

  record Reset(String field) {}

  private interface Change {
    void apply(DataRef<?> record, FieldJson fieldJson);
  }

  void addTo(RoutesConfig routes) {
    routes.get("/api/record", request -> answer(request, (record, fieldJson) -> {}));
    routes.post(
        "/api/record", request -> answer(request, saving(Requests.body(request, Edit.class))));
    routes.post(
        "/api/record/tune",
        request -> answer(request, tuning(Requests.body(request, Tuning.class))));
    routes.post(
        "/api/record/reset",
        request -> {
          String field = Requests.body(request, Reset.class).field;
          answer(request, (record, fieldJson) -> record.untune(field));
        });
  }

  private static Change saving(Edit asked) {
    return (record, fieldJson) -> {
      DataRef.Edit edit = record.edit(asked.revision);
      asked.revert.forEach(edit::revert);
      asked.set.forEach(
          (path, json) -> edit.set(path, fieldJson.read(record.type().struct(), path, json)));
      edit.save();
    };
  }

  private static Change tuning(Tuning asked) {
    return (record, fieldJson) -> {
      record.tune(asked.field, fieldJson.read(record.type().struct(), asked.field, asked.value));
      // A tuning that makes no difference is not shown, yet would hold when the base changes.
      if (fieldJson.assets().tuning().stream()
          .noneMatch(
              change ->
                  change.asset().equals(record)
                      && (change.field() + ".").startsWith(asked.field + "."))) {
        record.untune(asked.field);
      }
    };
  }

  private void answer(Context request, Change change) {
    String file = Requests.text(request, "file");
    request.json(
        subject.withAssets(
            assets -> {
              if (!(AssetRoutes.find(assets, file) instanceof DataRef<?> record)) {
                throw new BadRequestResponse(file + " is not a record.");
              }
              change.apply(record, new FieldJson(assets));
              return show(record, assets);
            }));
  }

  private static Shown show(DataRef<?> record, DataAssets assets) {
    FieldJson fieldJson = new FieldJson(assets);
    return new Shown(
        record.type().name(),
        record.base().map(AssetRef::file).orElse(null),
        record.revision(),
        assets.isPlaying(),
        !assets.isPlaying() && !assets.tuning().isEmpty(),
        AssetRoutes.lagsBehind(assets, record.file()),
        FieldView.all(record.type().struct(), false, fieldJson),
        fieldJson.write(record.values()),
        fieldJson.write(record.ownValues()),
        fieldJson.write(record.inheritedValues()),
        AssetRoutes.tuning(assets).stream()
            .filter(tuned -> tuned.file().equals(record.file()))
            .toList());
  }
}
