package dev.keepsake.internal.definitions;

import dev.keepsake.format.spi.proto.Clues;
import dev.keepsake.format.spi.proto.SavedObject;
import dev.keepsake.spi.Lua;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.luaj.vm2.LuaValue;

/** Writes down what a later run of the scripts needs in order to find some definitions again. */
public final class Naming {
  /**
   * A definition's rivals are what a patch might point its aliases at instead: see {@link Resolver}
   * for an example. If it has more than this, none is listed, and a load trusts an alias only if it
   * leads to the same contents.
   */
  private static final int MAX_RIVALS = 4096;

  private final Set<Collection<?>> listed = Lua.identitySet();
  private final Set<Integer> otherNames = new TreeSet<>(Integer::compareUnsigned);

  /**
   * Describes a definition.
   *
   * @param brief whether one path is enough, as for what is only an unchanged part of another
   */
  public SavedObject.Builder describe(Definition definition, boolean brief) {
    DefinitionIndex index = definition.index;
    synchronized (index) {
      List<String> paths = brief ? definition.paths().subList(0, 1) : definition.paths();
      Clues.Builder clues =
          Clues.newBuilder()
              .setDigest(Fingerprints.of(definition))
              .setRandom(definition.isRandom())
              .setLate(definition.files().anyMatch(file -> file.late))
              .setRivalsListed(paths.size() > 1 && listRivals(definition));
      Set<String> described = new HashSet<>();
      for (String path : brief ? List.<String>of() : paths) {
        index.follow(
            path,
            (from, step, start) -> {
              Edge edge = from.edges.get(step);
              if (edge != null && described.add(start)) {
                clues.addNumbers(Siblings.of(from, step).describe(edge, start));
              }
              return edge;
            });
      }
      return SavedObject.newBuilder()
          .setKind(kindOf(definition))
          .addAllPaths(paths)
          .setRole(definition.role())
          .setMod(definition.mod())
          .setClues(clues);
    }
  }

  static SavedObject.Kind kindOf(Definition definition) {
    if (definition.local != null) {
      return SavedObject.Kind.LOCAL;
    }
    return switch (definition.value.type()) {
      case LuaValue.TTABLE -> SavedObject.Kind.TABLE;
      case LuaValue.TFUNCTION -> SavedObject.Kind.FUNCTION;
      case LuaValue.TNIL -> SavedObject.Kind.UNSAVED;
      default -> SavedObject.Kind.USERDATA;
    };
  }

  /**
   * Lists the other definitions in the table that holds this one, and for a function or a class,
   * all other functions or classes. Returns false if they are too many.
   */
  private boolean listRivals(Definition definition) {
    DefinitionIndex index = definition.index;
    Route parent = definition.routes.get(0).parent;
    Collection<Edge> neighbours =
        (parent == null ? index.root : parent.edge.target()).edges.values();
    List<Definition> kin =
        definition.isClass
            ? index.classes
            : definition.value.isfunction() ? index.functions : List.of();
    if (neighbours.size() > MAX_RIVALS || kin.size() > MAX_RIVALS) {
      return false;
    }
    if (listed.add(neighbours)) {
      neighbours.stream()
          .map(Edge::target)
          .filter(each -> !each.value.isfunction() && !each.routes.isEmpty())
          .forEach(each -> otherNames.add(index.nameHash(each)));
    }
    if (listed.add(kin)) {
      kin.forEach(each -> otherNames.add(index.nameHash(each)));
    }
    return true;
  }

  /**
   * For each rival that was listed, the hash of its best path. A load that follows an alias to one
   * of these names knows that a patch pointed the alias elsewhere, and renamed nothing.
   */
  public Set<Integer> otherNames() {
    return otherNames;
  }
}
