package dev.keepsake.internal.definitions;

import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.spi.Lua;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;
import org.luaj.vm2.Tables;

/**
 * The definitions and their names, as they stood when loading ended. Names are followed here and
 * never through live tables, so neither play nor a save can steer them. Any thread may ask for one.
 */
public final class DefinitionIndex {
  public static final DefinitionIndex EMPTY =
      new DefinitionIndex(
          List.of(),
          Map.of(),
          new Definition(LuaValue.NIL, null),
          new Definition(LuaValue.NIL, null));

  /** Starts a path that must not be read as a name given to {@code Permanent}. */
  private static final String LITERALLY = "_G.";

  /**
   * Where a path leads.
   *
   * @param given whether the whole path is a name given to {@code Permanent}
   * @param positional whether it goes through a bare place in a list
   */
  record Target(Definition definition, boolean given, boolean positional) {}

  private final List<Definition> all;
  private final Map<Object, Definition> byIdentity;
  private final Definition permanents;
  private final Definition root;
  private final List<LuaValue> values;
  private final int longestGivenName;

  DefinitionIndex(
      List<Definition> all,
      Map<Object, Definition> byIdentity,
      Definition permanents,
      Definition root) {
    this.all = Collections.unmodifiableList(all);
    this.byIdentity = byIdentity;
    this.permanents = permanents;
    this.root = root;
    values = all.stream().map(Definition::value).toList();
    longestGivenName = permanents.edges.keySet().stream().mapToInt(String::length).max().orElse(0);
    List<Edge> starts = new ArrayList<>(permanents.edges.values());
    for (Edge edge : root.edges.values()) {
      Edge given = permanents.edges.get(edge.step());
      if (given == null || given.target() != edge.target()) {
        starts.add(edge);
      }
    }
    Route.assign(starts);
  }

  public List<Definition> all() {
    return all;
  }

  public List<LuaValue> values() {
    return values;
  }

  public @Nullable Definition find(LuaValue value) {
    return byIdentity.get(Tables.identity(value));
  }

  /** Whether a save holds the name of this value, and nothing of what is inside it. */
  public boolean isSavedByName(LuaValue value, Moment moment) {
    Definition definition = find(value);
    return definition != null && definition.isSavedByName(moment);
  }

  /** A definition's paths, the best first. */
  public List<String> paths(Definition definition) {
    List<String> paths = definition.paths;
    if (paths == null) {
      paths =
          Route.to(definition).stream().map(route -> text(route, definition)).distinct().toList();
      definition.paths = paths;
    }
    return paths;
  }

  /** The hash of a definition's best path. It must have one. */
  int nameHash(Definition definition) {
    if (definition.nameHash == 0) {
      definition.nameHash = Resolver.hash(text(definition.routes.get(0), definition));
    }
    return definition.nameHash;
  }

  private String text(Route route, Definition definition) {
    String text = route.text();
    Target target = follow(text);
    return target != null && target.definition == definition ? text : LITERALLY + text;
  }

  /** Follows one path. The longest name given to {@code Permanent} that starts it comes first. */
  @Nullable Target follow(String path) {
    if (path.startsWith(LITERALLY) && !permanents.edges.containsKey(path)) {
      return follow(root, path, LITERALLY.length());
    }
    for (int end = Math.min(path.length(), longestGivenName); end > 0; end--) {
      if (end == path.length() || PathSyntax.startsStep(path.charAt(end))) {
        Edge given = permanents.edges.get(path.substring(0, end));
        Target target = given == null ? null : follow(given.target(), path, end);
        if (target != null) {
          return new Target(target.definition, end == path.length(), target.positional);
        }
      }
    }
    return follow(root, path, 0);
  }

  private static @Nullable Target follow(Definition start, String path, int from) {
    Definition at = start;
    boolean positional = false;
    for (int step = from; step < path.length(); ) {
      int end = PathSyntax.end(path, step);
      Edge edge = at.edges.get(path.substring(step, end));
      if (edge == null) {
        return null;
      }
      positional |= edge.isPosition();
      at = edge.target();
      step = end;
    }
    return at.value.isnil() ? null : new Target(at, false, positional);
  }

  /**
   * The definitions that an alias of one of {@code held} might be pointed at by a patch: their
   * neighbours, and all other functions or classes.
   */
  public Stream<Definition> rivals(Collection<Definition> held) {
    Set<Definition> parents = Lua.identitySet();
    boolean functions = false;
    boolean classes = false;
    for (Definition definition : held) {
      if (paths(definition).size() > 1) {
        Route parent = definition.routes.get(0).parent;
        parents.add(parent == null ? root : parent.edge.target());
        functions |= !definition.value.istable();
        classes |= definition.isClass || definition.lendsMethods;
      }
    }
    boolean allFunctions = functions;
    boolean allClasses = classes;
    Stream<Definition> kin =
        !functions && !classes
            ? Stream.empty()
            : all.stream()
                .filter(
                    each ->
                        each.value.istable()
                            ? allClasses && (each.isClass || each.lendsMethods)
                            : allFunctions);
    Stream<Definition> neighbours =
        parents.stream()
            .flatMap(parent -> parent.edges.values().stream())
            .map(Edge::target)
            .filter(each -> each.value.istable());
    return Stream.concat(kin, neighbours).filter(each -> !each.routes.isEmpty());
  }

  /** Whether play has changed the table, or a definition table anywhere below it. */
  public boolean isChangedBelow(Definition table) {
    Set<Definition> seen = Lua.identitySet();
    Deque<Definition> queue = new ArrayDeque<>(List.of(table));
    while (!queue.isEmpty()) {
      Definition at = queue.remove();
      if (at.isChanged(Moment.NOW)) {
        return true;
      }
      for (Edge edge : at.edges.values()) {
        if (edge.field() && edge.target().value.istable() && seen.add(edge.target())) {
          queue.add(edge.target());
        }
      }
    }
    return false;
  }
}
