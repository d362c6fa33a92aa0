package dev.keepsake.internal.definitions;

import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.internal.definitions.Edge.Rank;
import dev.keepsake.runtime.References;
import dev.keepsake.spi.Lua;
import dev.keepsake.spi.Steps;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaClosure;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaUserdata;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;
import org.luaj.vm2.Places;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.Tables;
import org.luaj.vm2.UpValue;
import org.luaj.vm2.Userdata;

/**
 * Finds the definitions, and the steps between them, as they stand when loading ends. A later
 * survey of the same index adds what a module made when play first required it.
 */
public final class Survey {
  private static final List<String> ITEM_NAMES = List.of("id", "name");

  private final DefinitionIndex index;
  private final NamePolicy policy;
  private final StoreLog stores;
  private final Predicate<LuaValue> excluded;
  private final Function<Object, TableImage> scriptContents;
  private final List<Definition> found = new ArrayList<>();

  /** The edges that lead from what was known before to something new. */
  private final List<Map.Entry<Definition, Edge>> starts = new ArrayList<>();

  private final Set<LuaValue> given = Lua.identitySet();
  private final FirstStores firstStores = new FirstStores();

  /**
   * Prepares a survey.
   *
   * @param excluded values that are no definitions wherever they are: what play made, and what is
   *     saved by a reference of its own
   * @param scriptContents the contents of a table, a savable object or an {@link UpValue}, as the
   *     scripts left them
   */
  public Survey(
      DefinitionIndex index,
      NamePolicy policy,
      Predicate<LuaValue> excluded,
      Function<Object, TableImage> scriptContents) {
    this.index = index;
    this.policy = policy;
    this.stores = index.stores;
    this.excluded = excluded;
    this.scriptContents = scriptContents;
  }

  /** Walks from the roots, and from the known definitions whose contents a module has rewritten. */
  public void run(Roots roots, Collection<Definition> rewritten) {
    synchronized (index) {
      given.addAll(roots.permanents.values());
      roots.permanents.forEach(
          (name, value) ->
              link(index.permanents, PathSyntax.respelled(name), value, Rank.GIVEN, true));
      linkRoots(index.root, roots);
      rewritten.forEach(this::expand);
      expandFrom(0, false);
      int firstTemplate = found.size();
      roots.initials.forEach((name, value) -> linkArgument("initial", name, value));
      expandFrom(firstTemplate, true);
      firstStores.promote(List.of(index.permanents, index.root), index.all().size() + 1);
      assignRoutes();
      new Roles(index, found).assign(roots, starts);
      index.add(found);
    }
  }

  private void expandFrom(int first, boolean template) {
    for (int i = first; i < found.size(); i++) {
      found.get(i).template = template;
      expand(found.get(i));
    }
  }

  private void linkRoots(Definition root, Roots roots) {
    Tables.forEach(
        roots.modules,
        (name, value) ->
            link(root, ScriptFile.moduleStep(name), value, stores.ofModule(name), true));
    roots.environments.forEach(each -> linkGlobals(root, each));
    roots.files.forEach(
        (file, locals) -> {
          Definition holder = addPlaceholder(ScriptFile.step(file.name), Rank.MODULE);
          holder.file = file;
          locals.forEach((name, local) -> linkLocal(holder, name, local, true));
        });
    roots.metatables.forEach((name, value) -> linkArgument("metatable", name, value));
    roots.fixups.forEach((name, value) -> linkArgument("fixup", name, value));
    roots.handlers.forEach(this::linkHandlers);
    int number = 0;
    for (Object marked : Stream.concat(roots.states.stream(), roots.transients.stream()).toList()) {
      if (marked instanceof LuaValue value) {
        link(root, PathSyntax.part("state", ++number), value, Rank.POSITION, true);
      }
    }
  }

  private void linkGlobals(Definition root, Roots.Environment environment) {
    Tables.forEach(
        environment.unsaved(),
        (key, value) -> {
          if (!(key instanceof LuaString)) {
            return;
          }
          String name = PathSyntax.inMod(environment.mod(), key.tojstring());
          String step =
              PathSyntax.isIdentifier(key.tojstring())
                  ? name
                  : Steps.to(environment.mod().isEmpty() ? key : LuaValue.valueOf(name));
          if (NamePolicy.isLibraryAlias(environment.globals(), key)) {
            link(root, step, value, Rank.SPARE, true);
          } else {
            linkEntry(root, step, environment.globals(), key, value, false);
          }
        });
  }

  private void linkArgument(String role, String name, LuaValue value) {
    link(index.root, argumentStep(role, name), value, stores.ofArgument(value), true);
  }

  static String argumentStep(String role, String name) {
    return PathSyntax.part(
        role, PathSyntax.isIdentifier(name) ? name : Steps.literal(LuaValue.valueOf(name)));
  }

  /**
   * Handlers have no names, and patches reorder them. So a local is named by its message, with and
   * without its file, wherever no other handler there keeps another under the same name.
   */
  private void linkHandlers(String message, List<LuaValue> handlers) {
    String prefix = "<OnMsg" + Steps.to(LuaValue.valueOf(message));
    Map<String, List<LuaValue>> groups = new LinkedHashMap<>();
    for (LuaValue handler : handlers) {
      if (handler instanceof LuaClosure closure && !excluded.test(handler)) {
        String step =
            prefix + " in " + Steps.literal(LuaValue.valueOf(Places.chunk(closure.p))) + ">";
        groups.computeIfAbsent(step, unused -> new ArrayList<>()).add(handler);
      }
    }
    groups.put(prefix + ">", groups.values().stream().flatMap(List::stream).toList());
    groups.forEach(
        (step, group) -> {
          Map<String, UpValue> locals = new LinkedHashMap<>();
          Set<String> unclear = new HashSet<>();
          for (LuaValue handler : group) {
            References.forEachLocal(
                handler,
                (name, local) -> {
                  UpValue other = locals.putIfAbsent(name.tojstring(), local);
                  if (other != null
                      && other != local
                      && !(other.getValue().istable() && other.getValue() == local.getValue())) {
                    unclear.add(name.tojstring());
                  }
                });
          }
          locals.keySet().removeAll(unclear);
          if (!locals.isEmpty() && !index.root.edges.containsKey(step)) {
            Definition holder = addPlaceholder(step, Rank.LOCAL);
            locals.forEach((name, local) -> linkLocal(holder, name, local, false));
          }
        });
  }

  /** Adds a point on a path that is no value. */
  private Definition addPlaceholder(String step, Rank rank) {
    Definition holder = new Definition(index, LuaValue.NIL, null);
    add(index.root, new Edge(step, holder, rank, false, false));
    index.placeholders.add(holder);
    return holder;
  }

  private void expand(Definition from) {
    References.forEachLocal(
        from.value, (name, local) -> linkLocal(from, name.tojstring(), local, false));
    TableImage contents = from.baseline;
    if (contents != null && from.isObject()) {
      expandObject(from, contents);
    }
    if (contents == null || !(from.value instanceof LuaTable table)) {
      return;
    }
    LuaValue metatable = contents.metatable();
    if (metatable != null) {
      link(from, PathSyntax.METATABLE, metatable, stores.ofArgument(metatable), false);
    }
    Map<String, Integer> itemNames = new HashMap<>();
    for (int i = 0; contents.mayHoldReferences() && i < contents.length(); i++) {
      itemNames(contents.item(i)).forEach(step -> itemNames.merge(step, 1, Integer::sum));
    }
    References.forEach(
        contents,
        (kind, key, field, value) -> {
          String step = Steps.along(kind, key, field);
          if (kind == References.Kind.METATABLE) {
            return;
          } else if (Tables.isReference(key)) {
            link(from, step, value, Rank.POSITION, true);
          } else if (!(key instanceof LuaNumber)) {
            linkEntry(from, step, table, key, value, false);
          } else {
            boolean named = field == 0 && linkItem(from, table, key, value, itemNames);
            if (stores.isKeySpelled(table, key, value)) {
              linkEntry(from, step, table, key, value, true);
            } else {
              link(from, step, value, named ? Rank.SPARE : Rank.POSITION, true);
            }
          }
        });
  }

  /** No script stores into a Java object as into a table, so a field is a home unless one has. */
  private void expandObject(Definition from, TableImage contents) {
    References.forEach(
        contents,
        (kind, key, field, value) -> {
          if (kind != References.Kind.METATABLE
              && (value.type() != LuaValue.TUSERDATA || value instanceof LuaUserdata)) {
            link(
                from,
                Steps.along(kind, key, field),
                value,
                key instanceof LuaString ? stores.ofField(value) : Rank.POSITION,
                true);
          }
        });
  }

  /** An object may be met in a field first, and scripts may hold it with several metatables. */
  private void noteWrapper(Definition object, LuaUserdata wrapper) {
    if (object.isNew && object.value instanceof Userdata.Unwrapped) {
      object.value = wrapper;
    }
    LuaValue metatable = Userdata.metatableOf(wrapper, Moment.NOW);
    if (metatable != null && object.isObject() && !object.edges.containsKey(PathSyntax.METATABLE)) {
      link(object, PathSyntax.METATABLE, metatable, stores.ofArgument(metatable), false);
    }
  }

  /** Links a list's item by its id and its name, and returns whether either is its own. */
  private boolean linkItem(
      Definition from, LuaTable list, LuaValue key, LuaValue item, Map<String, Integer> uses) {
    boolean named = false;
    for (String step : itemNames(item)) {
      if (uses.getOrDefault(step, 0) == 1) {
        named = true;
        boolean numbered = Edge.numberedAs(step) != null;
        if (numbered && !(step.startsWith("[id=") && stores.isIdSpelled(item))) {
          link(from, step, item, Rank.POSITION, true);
        } else {
          linkEntry(from, step, list, key, item, numbered);
        }
      }
    }
    return named;
  }

  private static List<String> itemNames(@Nullable LuaValue item) {
    List<String> steps = new ArrayList<>(0);
    if (item instanceof LuaTable table) {
      for (String field : ITEM_NAMES) {
        LuaValue name = table.rawget(field);
        if (name instanceof LuaString || name instanceof LuaNumber) {
          steps.add("[" + field + "=" + Steps.literal(name) + "]");
        }
      }
    }
    return steps;
  }

  /** Links the variable itself, and the value that the scripts left in it. */
  private void linkLocal(Definition from, String name, UpValue local, boolean topLevel) {
    if (policy.isGlobals(local.getValue())) {
      return;
    }
    Definition variable = index.find(local);
    if (variable == null) {
      variable = register(new Definition(index, LuaValue.NIL, local), from.file);
      variable.topLevel = topLevel;
    }
    Rank home = topLevel ? Rank.FILE_LOCAL : Rank.LOCAL;
    add(from, new Edge(PathSyntax.part("variable", name), variable, home, false, false));
    LuaValue value = Objects.requireNonNull(variable.baseline).get(Definition.VALUE);
    if (Tables.isReference(value)) {
      boolean madeHere = stores.isMadeIn(name, variable.topLevel ? variable.file : null, value);
      link(from, PathSyntax.part("local", name), value, madeHere ? home : Rank.ALIAS, false);
    }
  }

  private void linkEntry(
      Definition from, String step, LuaTable table, LuaValue key, LuaValue value, boolean spelled) {
    Definition target = admit(value, from);
    if (target != null) {
      Edge edge = new Edge(step, target, stores.ofEntry(table, key, value), true, spelled);
      if (add(from, edge) && stores.isStoredTwice(value)) {
        firstStores.add(from, edge, stores.turn(table, key, value));
      }
    }
  }

  private void link(Definition from, String step, LuaValue value, Rank rank, boolean field) {
    Definition target = admit(value, from);
    if (target != null) {
      add(from, new Edge(step, target, rank, field, false));
    }
  }

  /**
   * Adds an edge, and returns whether it did. One between two definitions of an earlier survey is
   * left out, since play may have made it.
   */
  private boolean add(Definition from, Edge edge) {
    if (!from.isNew && !edge.target().isNew && from != index.permanents) {
      return false;
    } else if (!from.isNew && edge.target().isNew) {
      starts.add(Map.entry(from, edge));
    }
    from.edges.put(edge.step(), edge);
    return true;
  }

  private @Nullable Definition admit(LuaValue value, Definition from) {
    if (!Tables.isReference(value)) {
      return null;
    }
    Definition definition = index.find(value);
    if (definition == null
        && (policy.allows(value) || given.contains(value))
        && !excluded.test(value)) {
      definition = register(new Definition(index, value, null), stores.fileOf(value, from.file));
    }
    if (definition != null && value instanceof LuaUserdata wrapper) {
      noteWrapper(definition, wrapper);
    }
    return definition;
  }

  private Definition register(Definition definition, @Nullable ScriptFile file) {
    definition.file = file;
    if (definition.value instanceof LuaTable table) {
      Tables.tag(table);
    }
    if (definition.value.istable()
        || definition.local != null
        || index.objects.hasContents(definition.value)) {
      definition.baseline =
          scriptContents.apply(Objects.requireNonNullElse(definition.local, definition.value));
    }
    definition.isClass = !definition.isObject() && Roles.hasMetamethod(definition);
    definition.leftover = stores.isLeftover(index.adopt(definition));
    found.add(definition);
    return definition;
  }

  private void assignRoutes() {
    // An edge may have been ranked anew since it was noted.
    starts.replaceAll(
        start ->
            Map.entry(
                start.getKey(),
                start.getKey().edges.getOrDefault(start.getValue().step(), start.getValue())));
    starts.removeIf(start -> !start.getValue().target().isNew || isPermanentToo(start));
    Route.assign(starts);
    for (Definition definition : found) {
      if (definition.routes.isEmpty()) {
        Edge edge =
            new Edge(
                PathSyntax.part("deep", index.root.edges.size()),
                definition,
                Rank.POSITION,
                false,
                false);
        index.root.edges.put(edge.step(), edge);
        Route.assign(List.of(Map.entry(index.root, edge)));
      }
    }
  }

  private boolean isPermanentToo(Map.Entry<Definition, Edge> start) {
    Edge permanent = index.permanents.edges.get(start.getValue().step());
    return start.getKey() == index.root
        && permanent != null
        && permanent.target() == start.getValue().target();
  }
}
