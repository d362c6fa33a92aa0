package dev.keepsake.data.internal;

import static java.util.Objects.requireNonNull;

import dev.keepsake.data.FieldType;
import dev.keepsake.data.Value;
import dev.keepsake.data.internal.syntax.AssetLiterals;
import dev.keepsake.data.internal.syntax.Document;
import dev.keepsake.data.internal.syntax.Node;
import dev.keepsake.data.internal.syntax.Position;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The working copy of a record or table that is being edited. */
public final class Draft {
  private final AssetIdentity handle;
  private final AssetLibrary library;
  private final Commit commit;
  private final String revision;
  private final FieldType.StructOf type;
  private final String headline;
  private Node.Block body;

  /** A removed row leaves a null, so that the places of the others hold. */
  private final List<Document.@Nullable Row> rows;

  private final Map<String, List<Integer>> places = new HashMap<>();

  public Draft(AssetIdentity handle, String revision) {
    AssetFile asset = handle.asset();
    this.handle = handle;
    this.library = handle.library();
    this.revision = revision;
    library.play().requireEditable(asset);
    this.commit = new Commit(library);
    commit.requireUnchanged(asset, revision);
    this.type = handle.contents().type().struct();
    this.headline = "Cannot edit " + asset.file;
    Document document = requireNonNull(asset.source.document());
    this.body = document.body();
    this.rows = new ArrayList<>(document.rows().size());
    document.rows().forEach(this::append);
  }

  /** Sets a field of the record, or unsets it if the value is null. */
  public void set(String field, @Nullable Value value) {
    body = changed(body, field, value);
  }

  /** Sets a field of a row, or unsets it if the value is null. */
  public void set(String row, String field, @Nullable Value value) {
    int place = placesOf(row).get(0);
    Node.Block old = requireNonNull(rows.get(place)).body();
    rows.set(place, new Document.Row(Position.START, row, changed(old, field, value)));
  }

  public void add(String row) {
    if (row.isBlank()) {
      throw Refusals.invalid(headline + ": a row needs an id.");
    }
    if (places.containsKey(row)) {
      throw Refusals.invalid(
          headline + ": it already has a row " + AssetLiterals.excerpt(row) + ".");
    }
    append(new Document.Row(Position.START, row, Node.Block.EMPTY));
  }

  /** Of rows with one id only the first is seen, so only that goes. The next takes its place. */
  public void remove(String row) {
    List<Integer> found = placesOf(row);
    rows.set(found.remove(0), null);
    if (found.isEmpty()) {
      places.remove(row);
    }
  }

  /** Gives a field another name, or removes it for null, in the record or in every row. */
  void rename(String field, @Nullable String name) {
    List<String> target = name == null ? null : FieldPath.of(type, name, headline).names();
    body = renamed(body, field, target, "it");
    rows.replaceAll(
        row ->
            row == null
                ? null
                : new Document.Row(
                    row.at(),
                    row.id(),
                    renamed(
                        row.body(), field, target, "the row " + AssetLiterals.excerpt(row.id()))));
  }

  private Node.Block renamed(
      Node.Block block, String field, @Nullable List<String> target, String owner) {
    List<String> path = block.pathOf(field);
    Node value = block.get(path);
    if (value == null) {
      return block;
    }
    Node.Block rest = block.with(path, null);
    if (target != null && rest.get(target) != null) {
      throw Refusals.invalid(
          "%s: %s sets both %s and %s. Remove one of them."
              .formatted(headline, owner, field, String.join(".", target)));
    }
    return target == null ? rest : rest.with(target, value);
  }

  public void save() {
    AssetFile asset = handle.asset();
    library.play().requireEditable(asset);

    commit.requireUnchanged(asset, revision);
    if (asset.kind == FileKind.TABLE) {
      commit.table(asset, rows.stream().filter(Objects::nonNull).toList());
    } else {
      commit.record(asset, body);
    }
    library.changed(commit.write());
  }

  private Node.Block changed(Node.Block block, String field, @Nullable Value value) {
    if (value == null) {
      // A field that the type does not know can be removed too: that mends the file.
      List<String> path = block.pathOf(field);
      return block.with(
          block.get(path) != null ? path : FieldPath.of(type, field, headline).names(), null);
    }
    Node.Block result = block;
    for (Assignment change : Assignment.of(commit, type, field, value, headline)) {
      result = change.applyTo(result);
    }
    return result;
  }

  private void append(Document.Row row) {
    places.computeIfAbsent(row.id(), id -> new ArrayList<>(1)).add(rows.size());
    rows.add(row);
  }

  private List<Integer> placesOf(String row) {
    List<Integer> found = places.get(row);
    if (found == null) {
      throw Contents.noRow(handle.name(), row);
    }
    return found;
  }
}
