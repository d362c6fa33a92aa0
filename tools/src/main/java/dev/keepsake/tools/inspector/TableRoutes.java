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
  record Shown(String type, String revision, boolean playing, int rows, List<FieldView> fields) {}

  /** A row, with the names of the fields that it sets itself. */
  record Row(String id, Object values, Set<String> own) {}

  /** Some rows, and how many there are in all. */
  record Rows(List<Row> rows, int total, int pages) {}

  /** Rows to add and remove, then fields to set and revert in each of {@code rows}. */
  record Edit(
      String revision,
      List<String> add,
      List<String> remove,
      List<String> rows,
      Map<String, JsonNode> set,
      List<String> revert) {}

  record Edited(String revision, List<Row> rows) {}

  record Imported(int added, int changed, int removed, boolean reordered) {}

  private final InspectedGame subject;

  /** The latest query's rows. They hold while the page scrolls, though edits would reorder them. */
  private List<String> order = List.of();

  private @Nullable RowQuery ordered;

  TableRoutes(InspectedGame subject) {
    this.subject = subject;
  }

  void addTo(RoutesConfig routes) {
    routes.get("/api/table", request -> request.json(with(request, TableRoutes::show)));
    routes.get("/api/table/rows", this::rows);
    routes.post("/api/table", this::edit);
    routes.get("/api/table/csv", this::exportCsv);
    routes.post("/api/table/csv", this::importCsv);
  }

  private <T> T with(Context request, BiFunction<TableRef<?>, Wire, T> work) {
    String file = Requests.text(request, "file");
    return subject.withAssets(
        assets -> {
          if (AssetRoutes.find(assets, file) instanceof TableRef<?> table) {
            return work.apply(table, new Wire(assets));
          }
          throw new BadRequestResponse(file + " is not a table.");
        });
  }

  private static Shown show(TableRef<?> table, Wire wire) {
    return new Shown(
        table.type().name(),
        table.revision(),
        wire.assets().isPlaying(),
        table.rowIds().size(),
        FieldView.all(table.type().struct(), false, wire));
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
            (table, wire) -> {
              if (page == 0 || !query.equals(ordered)) {
                order = query.run(table, wire);
                ordered = query;
              }
              Stream<String> ids = order.stream().skip(page * TreeLine.PAGE).limit(TreeLine.PAGE);
              int pages = (order.size() + TreeLine.PAGE - 1) / TreeLine.PAGE;
              return new Rows(rows(ids, table, wire), order.size(), pages);
            }));
  }

  private static List<Row> rows(Stream<String> ids, TableRef<?> table, Wire wire) {
    return ids.filter(table::has)
        .map(id -> new Row(id, wire.write(table.values(id)), table.ownValues(id).fields().keySet()))
        .toList();
  }

  private void edit(Context request) throws IOException {
    Edit asked = Requests.body(request, Edit.class);
    request.json(with(request, (table, wire) -> apply(asked, table, wire)));
  }

  private static Edited apply(Edit asked, TableRef<?> table, Wire wire) {
    TableRef.Edit edit = table.edit(asked.revision);
    asked.add.forEach(edit::add);
    asked.remove.forEach(edit::remove);
    asked.revert.forEach(field -> asked.rows.forEach(row -> edit.revert(row, field)));
    asked.set.forEach(
        (field, json) -> {
          Value value = wire.read(table.type().struct(), field, json);
          asked.rows.forEach(row -> edit.set(row, field, value));
        });
    edit.save();
    return new Edited(table.revision(), rows(asked.rows.stream(), table, wire));
  }

  private void exportCsv(Context request) {
    byte[] csv = with(request, (table, wire) -> table.toCsv());
    request.contentType("text/csv; charset=utf-8").result(csv);
  }

  private void importCsv(Context request) throws IOException {
    String revision = Requests.text(request, "revision");
    String name = Requests.text(request, "name");
    byte[] csv = Requests.upload(request);
    TableRef.Imported done =
        with(
            request,
            (table, wire) -> {
              if (!table.revision().equals(revision)) {
                throw new ConflictResponse(
                    "The table has changed since it was opened.\nReload it, and import again.");
              }
              return table.importCsv(name, csv);
            });
    request.json(
        new Imported(
            done.added().size(), done.changed().size(), done.removed().size(), done.reordered()));
  }
}
