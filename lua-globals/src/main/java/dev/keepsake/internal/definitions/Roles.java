package dev.keepsake.internal.definitions;

import dev.keepsake.format.text.PathSyntax;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.UpValue;

/**
 * Decides which definitions are classes, permanent, transient, shared by games, or only templates.
 */
final class Roles {
  private static final Set<LuaValue> METAMETHODS =
      Stream.of(
              "index newindex call mode tostring eq lt le len concat add sub mul div mod pow unm"
                  .split(" "))
          .<LuaValue>map(name -> LuaValue.valueOf("__" + name))
          .collect(Collectors.toSet());

  private static final Pattern FIELD = Pattern.compile("\\.(?!__index$)[a-z_].*");

  private final DefinitionIndex index;
  private final List<Definition> found;

  Roles(DefinitionIndex index, List<Definition> found) {
    this.index = index;
    this.found = found;
  }

  /** {@code starts} are the edges by which the new definitions hang on what was known. */
  void assign(Roots roots, List<Map.Entry<Definition, Edge>> starts) {
    roots.metatables.values().stream()
        .map(index::find)
        .filter(Objects::nonNull)
        .forEach(each -> each.isClass = true);
    List<Definition> reachedByPlay = new ArrayList<>();
    for (Definition definition : found) {
      TableImage contents = definition.baseline;
      Edge metatable =
          contents == null || contents.metatable() == null
              ? null
              : definition.edges.get(PathSyntax.METATABLE);
      if (definition.template && definition.value.isfunction()) {
        reachedByPlay.add(definition);
      } else if (metatable != null) {
        metatable.target().isClass = true;
        reachedByPlay.add(metatable.target());
      }
    }
    spread(reachedByPlay, edge -> true, each -> !each.template, each -> each.template = false);
    found.stream().filter(each -> each.isClass).toList().forEach(this::findKeeper);

    List<Definition> permanent = new ArrayList<>();
    index.permanents.edges.values().forEach(edge -> permanent.add(edge.target()));
    starts.stream()
        .filter(start -> start.getKey().permanent)
        .forEach(start -> permanent.add(start.getValue().target()));
    spread(permanent, Edge::field, each -> each.permanent, each -> each.permanent = true);

    markTransients(roots);
    List<Definition> shared =
        found.stream()
            .filter(
                each ->
                    (each.isClass || each.permanent || each.isTransient)
                        && !each.template
                        && each.hasContents())
            .toList();
    spread(
        shared,
        edge -> edge.target().hasContents() && !edge.step().startsWith("<local "),
        each -> each.shared,
        each -> each.shared = true);

    List<Definition> plain =
        roots.plainGlobals.stream()
            .map(name -> index.root.edges.get(Survey.argumentStep("initial", name)))
            .filter(Objects::nonNull)
            .map(Edge::target)
            .toList();
    spread(
        plain,
        Edge::field,
        each -> each.lasting || each.shared || isAliased(each),
        each -> each.lasting = true);
    roots.states.stream().map(this::find).filter(Objects::nonNull).forEach(index.states::add);
    roots.transientFields.forEach(index.transientFields::add);
  }

  /** Whether another global or a module names it, so that a plain global merely points at it. */
  private boolean isAliased(Definition definition) {
    return index.paths(definition).stream().anyMatch(path -> !path.startsWith("<"));
  }

  private @Nullable Definition find(Object marked) {
    return marked instanceof LuaValue value ? index.find(value) : index.find((UpValue) marked);
  }

  static boolean hasMetamethod(Definition definition) {
    TableImage contents = definition.baseline;
    for (int at = 0; contents != null && at < contents.positions(); at++) {
      if (contents.value(at) != null
          && contents.key(at) instanceof LuaString key
          && key.length() > 2
          && key.luaByte(0) == '_'
          && METAMETHODS.contains(key)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Finds the class that keeps a metatable in a field, as middleclass does with {@code
   * __instanceDict}. Two look-alikes do not count: a field whose name starts with a capital, as in
   * {@code module.Unit}, and an instance's field that holds its own metatable.
   */
  private void findKeeper(Definition kept) {
    for (Route route : kept.routes) {
      Definition holder = route.parent == null ? kept : route.parent.edge.target();
      String step = route.edge.step();
      if (holder != kept
          && !holder.template
          && holder.value instanceof LuaTable table
          && FIELD.matcher(step).matches()
          && kept.value.istable()
          && !kept.value.rawget(LuaValue.INDEX).isnil()
          && kept.value != table.getmetatable()
          && index.stores.turn(table, LuaValue.valueOf(step.substring(1)), kept.value) == 0) {
        holder.isClass = true;
        kept.keeper = holder;
      }
    }
  }

  private void markTransients(Roots roots) {
    List<Definition> marked = new ArrayList<>();
    for (Object each : roots.transients) {
      Optional.ofNullable(find(each)).ifPresent(marked::add);
      if (each instanceof UpValue local) {
        Optional.ofNullable(index.find(local.getValue()))
            .filter(Objects.requireNonNull(find(local))::leadsTo)
            .ifPresent(marked::add);
      }
    }
    for (String name : roots.excludedGlobals) {
      Edge global = index.root.edges.get(name);
      if (global != null && global.rank() != Edge.Rank.ALIAS) {
        marked.add(global.target());
      }
    }
    marked.forEach(each -> each.isTransient = true);
    spread(
        marked,
        edge -> edge.rank() != Edge.Rank.ALIAS && !isNamedApart(edge.target()),
        each -> each.quiet,
        each -> each.quiet = true);
  }

  /** Whether a global or a module names it without going through anything transient. */
  private static boolean isNamedApart(Definition definition) {
    for (Route route = definition.routes.get(0);
        !route.edge.target().isTransient;
        route = route.parent) {
      if (route.parent == null) {
        return !route.edge.step().startsWith("<");
      }
    }
    return false;
  }

  /** Marks the definitions that are not yet, and those below them along some edges. */
  private static void spread(
      List<Definition> starts,
      Predicate<Edge> follow,
      Predicate<Definition> skip,
      Consumer<Definition> mark) {
    Deque<Definition> queue = new ArrayDeque<>(starts);
    while (!queue.isEmpty()) {
      Definition at = queue.remove();
      if (!skip.test(at)) {
        mark.accept(at);
        at.edges.values().stream().filter(follow).forEach(edge -> queue.add(edge.target()));
      }
    }
  }
}
