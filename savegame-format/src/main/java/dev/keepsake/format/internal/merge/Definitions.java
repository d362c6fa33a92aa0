package dev.keepsake.format.internal.merge;

import dev.keepsake.format.internal.view.ObjectNode;
import dev.keepsake.format.spi.proto.SavedObject;
import dev.keepsake.format.text.PathSyntax;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which definitions of the three saves are one, by their names. */
final class Definitions {
  /** One definition, as each side has it. */
  static final class Named {
    private final Map<Side, ObjectNode> bySide = new HashMap<>();

    @Nullable ObjectNode in(Side side) {
      return bySide.get(side);
    }
  }

  /** A path, among the objects of one kind and owner. */
  private record Name(SavedObject kind, String path) {}

  private final Map<ObjectNode, Named> all = new LinkedHashMap<>();
  private final Map<Name, Named> byBestName = new HashMap<>();
  private final Map<Name, Named> byAnyName = new HashMap<>();

  Definitions(List<Side> sides) {
    sides.forEach(this::add);
  }

  /**
   * Joins a side's definitions to those already known. Scripts gain and lose aliases, so two are
   * the same if the best name of one is any name of the other.
   */
  private void add(Side side) {
    for (ObjectNode object : side.definitions) {
      join(side, object, byBestName.get(namesOf(object).get(0)));
    }
    for (ObjectNode object : side.definitions) {
      List<Name> names = namesOf(object);
      join(side, object, byAnyName.get(names.get(0)));
      names.forEach(name -> join(side, object, byBestName.get(name)));
      join(side, object, new Named());
      byBestName.putIfAbsent(names.get(0), all.get(object));
      names.forEach(name -> byAnyName.putIfAbsent(name, all.get(object)));
    }
  }

  private void join(Side side, ObjectNode object, @Nullable Named named) {
    if (named != null && !all.containsKey(object) && named.in(side) == null) {
      named.bySide.put(side, object);
      all.put(object, named);
    }
  }

  private static List<Name> namesOf(ObjectNode object) {
    SavedObject kind =
        object.saved().toBuilder()
            .clearPaths()
            .clearSelfIndex()
            .clearContents()
            .clearChanges()
            .clearRemoved()
            .clearNewSequence()
            .clearNewMetatable()
            .clearKept()
            .clearRole()
            .clearClues()
            .build();
    return object.names().stream().map(path -> new Name(kind, PathSyntax.respelled(path))).toList();
  }

  /** Returns null for an object that is no definition. */
  @Nullable Named of(ObjectNode object) {
    return all.get(object);
  }

  List<Named> all() {
    return all.values().stream().distinct().toList();
  }
}
