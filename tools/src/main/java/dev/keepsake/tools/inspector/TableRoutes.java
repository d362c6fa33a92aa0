package dev.keepsake.tools.inspector;

import com.fasterxml.jackson.databind.JsonNode;
import dev.keepsake.data.TableRef;
import dev.keepsake.data.Value;
import dev.keepsake.tools.live.http.Requests;
import io.javalin.config.RoutesConfig;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.ConflictResponse;
import io.javalin.http.Context;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reading a table a page at a time, editing it, and its CSV. */
final class TableRoutes {
  /** {@code stale} is whether the disk has changes that a game in play has not read. */
  record Shown(
      String type,
      boolean playing,
      boolean stale,
      Object defaults,
      List<FieldView> fields,
      State state) {}

  /** What each answer says of the file, for the next request to build on. */
  record State(String revision, boolean canUndo, boolean canRedo) {}

  /** A row, with the names of the fields that it sets itself. */
  record Row(String id, Object values, Set<String> own) {}

  /** Some rows, and how many there are in all. */
  record Rows(List<Row> rows, int total, int pages, State state) {}

  /** Rows to add and remove, then fields to set and revert in each of {@code rows}. */
  record Edit(
      String revision,
      List<String> add,
      List<String> remove,
      List<String> rows,
      Map<String, JsonNode> set,
      List<String> revert) {}

  record Edited(State state, List<Row> rows) {}

  record Undo(String revision, boolean redo) {}

  /** The first of the changes that an import would make, and how many there are of each kind. */
  record Preview(
      String revision,
      List<String> added,
      List<TableRef.Preview.Cell> changed,
      List<String> removed,
      Counts counts) {}

  record Counts(int added, int changed, int cells, int removed, boolean reordered) {}

  private final InspectedGame subject;
  private final EditHistory history;

  /** The latest query's rows. They hold while the page scrolls, though edits would reorder them. */
  private List<String> order = List.of();

  private @Nullable RowQuery ordered;

  TableRoutes(InspectedGame subject, EditHistory history) {
    this.subject = subject;
    this.history = history;
  }

  void addTo(RoutesConfig routes) {
    routes.get("/api/table", request -> request.json(with(request, this::show)));
    routes.get("/api/table/rows", this::rows);
    routes.post("/api/table", this::edit);
    routes.post("/api/table/undo", this::undo);
    routes.post("/api/table/preview", this::previewCsv);
    routes.get("/api/table/csv", this::exportCsv);
    routes.post("/api/table/csv", this::importCsv);
  }

  private <T> T with(Context request, BiFunction<TableRef<?>, FieldJson, T> work) {
    String file = Requests.text(request, "file");
    return subject.withAssets(
        assets -> {
          if (AssetRoutes.find(assets, file) instanceof TableRef<?> table) {
            return work.apply(table, new FieldJson(assets));
          }
          throw new BadRequestResponse(file + " is not a table.");
        });
  }

  private Shown show(TableRef<?> table, FieldJson fieldJson) {
    return new Shown(
        table.type().name(),
        fieldJson.assets().isPlaying(),
        AssetRoutes.lagsBehind(fieldJson.assets(), table.file()),
        fieldJson.write(table.type().struct().defaults()),
        FieldView.all(table.type().struct(), false, fieldJson),
        state(table));
  }

  private State state(TableRef<?> table) {
    String revision = table.revision();
    return new State(
        revision,
        history.canStep(table.file(), revision, false),
        history.canStep(table.file(), revision, true));
  }

  private void rows(Context request) {
    RowQuery query =
        new RowQuery(
            Requests.text(request, "file"),
            Requests.text(request, "filter"),
            Requests.text(request, "sort"),
            Requests.text(request, "direction").equals("desc"));
    long page = Requests.count(request, "page");
    request.json(
        with(
            request,
            (table, fieldJson) -> {
              if (page == 0 || !query.equals(ordered)) {
                order = query.run(table, fieldJson);
                ordered = query;
              }
              Stream<String> ids = order.stream().skip(page * TreeLine.PAGE).limit(TreeLine.PAGE);
              int pages = (order.size() + TreeLine.PAGE - 1) / TreeLine.PAGE;
              return new Rows(rows(ids, table, fieldJson), order.size(), pages, state(table));
            }));
  }

  private static List<Row> rows(Stream<String> ids, TableRef<?> table, FieldJson fieldJson) {
    return ids.filter(table::has)
        .map(
            id ->
                new Row(
                    id, fieldJson.write(table.values(id)), table.ownValues(id).fields().keySet()))
        .toList();
  }

  private void edit(Context request) throws IOException {
    Edit asked = Requests.body(request, Edit.class);
    request.json(with(request, (table, fieldJson) -> apply(asked, table, fieldJson)));
  }

  private Edited apply(Edit asked, TableRef<?> table, FieldJson fieldJson) {
    TableRef.Edit edit = table.edit(asked.revision);
    asked.add.forEach(edit::add);
    asked.remove.forEach(edit::remove);
    asked.revert.forEach(field -> asked.rows.forEach(row -> edit.revert(row, field)));
    asked.set.forEach(
        (field, json) -> {
          Value value = fieldJson.read(table.type().struct(), field, json);
          asked.rows.forEach(row -> edit.set(row, field, value));
        });
    history.record(fieldJson.assets(), table.file(), edit::save);
    return new Edited(state(table), rows(asked.rows.stream(), table, fieldJson));
  }

  private void undo(Context request) throws IOException {
    Undo asked = Requests.body(request, Undo.class);
    request.json(
        with(
            request,
            (table, fieldJson) -> {
              history.step(fieldJson.assets(), table.file(), asked.revision, asked.redo);
              return Map.of("state", state(table));
            }));
  }

  private void exportCsv(Context request) {
    byte[] csv =
        with(
            request,
            (table, fieldJson) -> {
              if (AssetRoutes.lagsBehind(fieldJson.assets(), table.file())) {
                throw new ConflictResponse(
                    table.file()
                        + " has changed on disk since the game read it.\nReload, and export again.");
              }
              return table.toCsv();
            });
    request.contentType("text/csv; charset=utf-8").result(csv);
  }

  private void previewCsv(Context request) throws IOException {
    String name = Requests.text(request, "name");
    byte[] csv = Requests.upload(request);
    request.json(
        with(
            request, (table, fieldJson) -> preview(table.revision(), table.previewCsv(name, csv))));
  }

  private static Preview preview(String revision, TableRef.Preview all) {
    TableRef.Imported rows = all.rows();
    return new Preview(
        revision,
        first(rows.added()),
        first(all.cells()),
        first(rows.removed()),
        new Counts(
            rows.added().size(),
            rows.changed().size(),
            all.cells().size(),
            rows.removed().size(),
            rows.reordered()));
  }

  private static <T> List<T> first(List<T> all) {
    return all.stream().limit(TreeLine.PAGE).toList();
  }

  private void importCsv(Context request) throws IOException {
    String revision = Requests.text(request, "revision");
    String name = Requests.text(request, "name");
    byte[] csv = Requests.upload(request);
    request.json(
        with(
            request,
            (table, fieldJson) -> {
              if (!table.revision().equals(revision)) {
                throw new ConflictResponse(
                    "The table has changed since this preview.\nCancel, and import again.");
              }
              history.record(fieldJson.assets(), table.file(), () -> table.importCsv(name, csv));
              return Map.of("state", state(table));
            }));
  }
}
