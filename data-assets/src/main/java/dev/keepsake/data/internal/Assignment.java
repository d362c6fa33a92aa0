package dev.keepsake.data.internal;

import dev.keepsake.data.Field;
import dev.keepsake.data.FieldType;
import dev.keepsake.data.Value;
import dev.keepsake.data.internal.syntax.AssetLiterals;
import dev.keepsake.data.internal.syntax.Node;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A checked value for one field that is not a struct. Tuning and edits are made of these. */
record Assignment(FieldPath path, Value value) {
  /** Checks a value, and takes a struct apart so that the fields it leaves out are left alone. */
  static List<Assignment> of(
      Commit commit, FieldType.StructOf type, String path, Value value, String headline) {
    FieldPath target = FieldPath.of(type, path, headline);
    List<Node.Link> links = new ArrayList<>();
    Value linked = withIds(value, target.field().type(), commit);
    Value checked = Binder.conform(linked, target.field(), path, headline, links);
    for (Node.Link link : links) {
      if (!commit.knows(link.id())) {
        throw Refusals.invalid(headline + ": " + Folder.missingId(link.id()) + ".");
      }
    }
    if (!(checked instanceof Value.Struct struct)) {
      return List.of(new Assignment(target, checked));
    }
    List<Assignment> parts = new ArrayList<>();
    struct
        .fields()
        .forEach((name, part) -> parts.addAll(of(commit, type, path + "." + name, part, headline)));
    return parts;
  }

  /** Replaces the paths that stand for assets. A new id reaches the disk only with the commit. */
  private static Value withIds(Value value, @Nullable FieldType type, Commit commit) {
    if (type == FieldType.Scalar.ASSET && value instanceof Value.Text text) {
      String name = text.value();
      return new Value.Asset(
          name.isEmpty() || AssetLiterals.isId(name) ? name : commit.resolve(name));
    } else if (type instanceof FieldType.ListOf list && value instanceof Value.Items given) {
      return new Value.Items(
          given.items().stream().map(item -> withIds(item, list.element(), commit)).toList());
    } else if (type instanceof FieldType.StructOf struct && value instanceof Value.Struct given) {
      Map<String, Value> fields = new LinkedHashMap<>(given.fields());
      fields.replaceAll(
          (name, part) -> withIds(part, struct.field(name).map(Field::type).orElse(null), commit));
      return new Value.Struct(fields);
    }
    return value;
  }

  Node.Block applyTo(Node.Block block) {
    return block.with(path.names(), Nodes.of(value, path.field().type()));
  }
}
