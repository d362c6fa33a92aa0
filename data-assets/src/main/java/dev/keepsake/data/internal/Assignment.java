package dev.keepsake.data.internal;

import dev.keepsake.data.FieldType;
import dev.keepsake.data.Value;
import dev.keepsake.data.internal.syntax.Node;
import java.util.ArrayList;
import java.util.List;

/** A checked value for one field that is not a struct. Tuning and edits are made of these. */
record Assignment(FieldPath path, Value value) {
  /** Checks a value, and takes a struct apart so that the fields it leaves out are left alone. */
  static List<Assignment> of(
      Folder folder, FieldType.StructOf type, String path, Value value, String headline) {
    FieldPath target = FieldPath.of(type, path, headline);
    List<Node.Link> links = new ArrayList<>();
    Value checked = Binder.conform(value, target.field(), path, headline, links);
    for (Node.Link link : links) {
      if (folder.byId(link.id()) == null) {
        throw Refusals.invalid(headline + ": " + Folder.missingId(link.id()) + ".");
      }
    }
    if (!(checked instanceof Value.Struct struct)) {
      return List.of(new Assignment(target, checked));
    }
    List<Assignment> parts = new ArrayList<>();
    struct
        .fields()
        .forEach((name, part) -> parts.addAll(of(folder, type, path + "." + name, part, headline)));
    return parts;
  }

  Node.Block applyTo(Node.Block block) {
    return block.with(path.names(), Nodes.of(value, path.field().type()));
  }
}
