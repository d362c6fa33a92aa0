package dev.keepsake.internal.definitions;

import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.spi.Lua;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.CompiledFunction;
import org.luaj.vm2.LuaClosure;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaUserdata;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.Tables;
import org.luaj.vm2.UpValue;

/**
 * The definitions of one run of the scripts, and their names. Names are followed here and never
 * through live tables, so neither play nor a save can steer them. It grows only when play first
 * requires a module, which waits for any walk of a save. A saving thread asks for names under its
 * lock.
 */
public final class DefinitionIndex {
  /** Starts a path that must not be read as a name given to {@code Permanent}. */
  private static final String LITERALLY = "_G.";

  /**
   * Where a path leads.
   *
   * @param given whether the whole path is a name given to {@code Permanent}
   * @param worst the worst rank among its steps
   */
  record Target(Definition definition, boolean given, Edge.Rank worst) {}

  /** Decides where a step that is a number leads. */
  interface NumberRule {
    NumberRule AS_WRITTEN = (from, step, path) -> from.edges.get(step);

    /** {@code path} ends with {@code step}. */
    @Nullable Edge take(Definition from, String step, String path);
  }

  public final TransientFields transientFields = new TransientFields(this);

  public final ReplacedObjects replaced = new ReplacedObjects(this);
  final ObjectAccess objects;
  final StoreLog stores;

  /** Which run of the scripts this is. */
  final int run;

  /** Names this run's definitions for a later one. */
  final Naming naming = new Naming();

  final Definition permanents = new Definition(this, LuaValue.NIL, null);
  final Definition root = new Definition(this, LuaValue.NIL, null);
  final List<Definition> placeholders = new ArrayList<>();

  /**
   * A table, a function or a local has its definition as its owner. This has the definitions of all
   * other values, and of those that a later run has come to own.
   */
  final Map<Object, Definition> elsewhere = Collections.synchronizedMap(new IdentityHashMap<>());

  /**
   * The classes of the keys of {@link #elsewhere}. A save asks about every Java object, and most
   * need no lookup.
   */
  private final Set<Class<?>> classesElsewhere = ConcurrentHashMap.newKeySet();

  /** The definitions that {@code GameState} was given. */
  final Set<Definition> states = new LinkedHashSet<>();

  final List<Definition> functions = new ArrayList<>();
  final List<Definition> classes = new ArrayList<>();
  private final List<Definition> javaObjects = new ArrayList<>();
  private final List<Definition> all = new ArrayList<>();

  /** Those that have been written since loading. All others are surely as the scripts left them. */
  private final List<Definition> written = new ArrayList<>();

  private final Supplier<String> place;
  private final long scriptsDigest;
  private int longestGivenName;

  /**
   * Makes an empty index, for a {@link Survey} to fill.
   *
   * @param place gives the file and line that are running
   * @param scriptsDigest of the files that run at the start, and of the data assets
   */
  public DefinitionIndex(
      StoreLog stores, ObjectAccess objects, Supplier<String> place, long scriptsDigest) {
    this.objects = objects;
    this.stores = stores;
    this.run = stores.run;
    this.place = place;
    this.scriptsDigest = scriptsDigest;
    permanents.isNew = false;
    root.isNew = false;
  }

  void add(List<Definition> found) {
    placeholders.forEach(each -> each.isNew = false);
    for (Definition definition : found) {
      definition.isNew = false;
      definition.paths = null;
      all.add(definition);
      if (definition.isObject()) {
        written(definition, "");
        javaObjects.add(definition);
      }
      if (definition.value instanceof LuaClosure closure
          && closure.p instanceof CompiledFunction code
          && code.definition == null) {
        code.definition = definition;
      }
      if (definition.isClass || definition.value.isfunction()) {
        (definition.isClass ? classes : functions).add(definition);
      }
    }
    longestGivenName = permanents.edges.keySet().stream().mapToInt(String::length).max().orElse(0);
  }

  public long scriptsDigest() {
    return scriptsDigest;
  }

  public List<Definition> all() {
    return Collections.unmodifiableList(all);
  }

  public Set<Definition> states() {
    return Collections.unmodifiableSet(states);
  }

  public @Nullable Definition find(LuaValue value) {
    return find(Tables.identity(value), Tables.ownerOf(value));
  }

  /** For a Java object that a save names, its definition's userdata. */
  public @Nullable LuaUserdata namedUserdata(Object object) {
    Definition definition =
        classesElsewhere.contains(object.getClass()) ? elsewhere.get(object) : null;
    return definition != null
            && definition.isSavedByName()
            && definition.value instanceof LuaUserdata own
        ? own
        : null;
  }

  /** Notes the contents of the Java objects for a moment that has just begun, and returns them. */
  public List<TableImage> freezeObjects() {
    List<TableImage> images = new ArrayList<>();
    for (Definition each : javaObjects) {
      TableImage image = each.pin();
      each.frozen = image;
      images.add(image);
    }
    return images;
  }

  /** Lets go of what {@link #freezeObjects} noted. */
  public void thawObjects() {
    javaObjects.forEach(each -> each.frozen = null);
  }

  public @Nullable Definition find(UpValue local) {
    return find(local, local.owner());
  }

  private @Nullable Definition find(Object identity, Tables.@Nullable Owner owner) {
    if (owner instanceof Definition definition && definition.index == this) {
      return definition;
    }
    return owner == null && canPoint(identity) ? null : elsewhere.get(identity);
  }

  void putElsewhere(Definition definition) {
    classesElsewhere.add(definition.identity().getClass());
    elsewhere.put(definition.identity(), definition);
  }

  private static boolean canPoint(Object identity) {
    return identity instanceof LuaTable
        || identity instanceof LuaClosure
        || identity instanceof UpValue;
  }

  /**
   * Lets {@link #find} give a definition, and returns the one that another run has of its value.
   */
  @Nullable Definition adopt(Definition definition) {
    Tables.Owner owner =
        definition.local == null ? Tables.ownerOf(definition.value) : definition.local.owner();
    if (owner instanceof Definition earlier) {
      earlier.index.putElsewhere(earlier);
    } else if (!canPoint(definition.identity())) {
      putElsewhere(definition);
    }
    definition.watch();
    return owner instanceof Definition earlier ? earlier : null;
  }

  /**
   * As {@link #find}, but what an earlier run of the scripts made counts too: as the definition
   * that has its name today, or failing that as itself.
   */
  public @Nullable Definition findInAnyRun(LuaValue value) {
    Definition today = find(value);
    if (today == null
        && Tables.ownerOf(value) instanceof Definition earlier
        && earlier.index.stores == stores
        && earlier.isSavedByName()) {
      return Objects.requireNonNullElse(successorOf(earlier), earlier);
    }
    return today;
  }

  /**
   * As {@link #find}, but an earlier run's local counts as the one that has its name today, if any.
   */
  public @Nullable Definition findInAnyRun(UpValue local) {
    Definition today = find(local);
    return today == null
            && local.owner() instanceof Definition earlier
            && earlier.index.stores == stores
        ? successorOf(earlier)
        : today;
  }

  /** What has, in this run, the name of a definition of an earlier one. */
  public @Nullable Definition successorOf(Definition earlier) {
    Definition known = earlier.successor;
    if (known == null || known.index != this) {
      known = Resolver.successor(earlier, this);
      earlier.successor = known;
    }
    return known;
  }

  void written(Definition definition, @Nullable String at) {
    if (definition.firstWrite == null) {
      String where = at == null ? place.get() : at;
      synchronized (written) {
        written.add(definition);
      }
      definition.firstWrite = where;
    }
  }

  /** The definitions that play may have changed, in ways that count. */
  public List<Definition> written() {
    return everWritten().stream().filter(each -> !each.template && !each.isTransient).toList();
  }

  public List<Definition> everWritten() {
    synchronized (written) {
      return List.copyOf(written);
    }
  }

  /**
   * Makes its definitions the owners of their values again, after a reload that failed. It
   * allocates nothing.
   */
  public void watchAgain() {
    for (int i = 0; i < all.size(); i++) {
      all.get(i).watch();
    }
  }

  /** Returns what puts every definition back as it is now. */
  public Runnable checkpoint() {
    Map<Definition, TableImage> then = new IdentityHashMap<>();
    everWritten().forEach(each -> then.put(each, each.pin()));
    return () -> {
      for (int i = 0; i < written.size(); i++) {
        Definition each = written.get(i);
        if (!each.template) {
          each.set(then.getOrDefault(each, Objects.requireNonNull(each.baseline)));
        }
      }
    };
  }

  /** A definition's paths, the best first. */
  synchronized List<String> paths(Definition definition) {
    if (definition.paths == null) {
      definition.paths =
          Route.to(definition).stream().map(route -> text(route, definition)).distinct().toList();
    }
    return definition.paths;
  }

  /** The hash of a definition's best path. */
  int nameHash(Definition definition) {
    if (definition.nameHash == 0) {
      definition.nameHash = Resolver.hash(text(definition.routes.get(0), definition));
    }
    return definition.nameHash;
  }

  private String text(Route route, Definition definition) {
    String text = route.text();
    Target target = follow(text, NumberRule.AS_WRITTEN);
    Target literal =
        target == null || target.definition == definition
            ? null
            : follow(root, text, 0, NumberRule.AS_WRITTEN);
    return literal != null && literal.definition == definition ? LITERALLY + text : text;
  }

  /** Follows one path. The longest name given to {@code Permanent} that starts it comes first. */
  @Nullable Target follow(String path, NumberRule rule) {
    if (path.startsWith(LITERALLY) && !permanents.edges.containsKey(path)) {
      return follow(root, path, LITERALLY.length(), rule);
    }
    for (int end = Math.min(path.length(), longestGivenName); end > 0; end--) {
      if (end == path.length() || PathSyntax.startsStep(path.charAt(end))) {
        Edge given = permanents.edges.get(path.substring(0, end));
        Target target = given == null ? null : follow(given.target(), path, end, rule);
        if (target != null) {
          return new Target(target.definition, end == path.length(), target.worst);
        }
      }
    }
    return follow(root, path, 0, rule);
  }

  private static @Nullable Target follow(Definition start, String path, int from, NumberRule rule) {
    Definition at = start;
    Edge.Rank worst = Edge.Rank.GIVEN;
    for (int begin = from, steps = 0; begin < path.length(); steps++) {
      int end = PathSyntax.end(path, begin);
      String step = path.substring(begin, end);
      Edge edge =
          Edge.numberedAs(step) == null
              ? at.edges.get(step)
              : rule.take(at, step, path.substring(0, end));
      if (edge == null || steps > Route.MAX_STEPS) {
        return null;
      }
      worst = edge.rank().compareTo(worst) > 0 ? edge.rank() : worst;
      at = edge.target();
      begin = end;
    }
    return new Target(at, false, worst);
  }

  /** Whether a path leads to a table, with no number in it that the scripts worked out. */
  public boolean isTable(String path) {
    Target target = follow(path, NumberRule.AS_WRITTEN);
    return target != null
        && target.definition.value.istable()
        && target.worst.compareTo(Edge.Rank.POSITION) < 0;
  }

  /** The shortest start of a path that leads nowhere: the one name that would mend the most. */
  public String shortestLostName(String path) {
    int end = PathSyntax.end(path, 0);
    if (end < path.length() && (path.startsWith("<file ") || path.startsWith("<OnMsg"))) {
      end = PathSyntax.end(path, end);
    }
    for (int steps = 0;
        end < path.length() && follow(path.substring(0, end), NumberRule.AS_WRITTEN) != null;
        steps++) {
      end = steps > Route.MAX_STEPS ? path.length() : PathSyntax.end(path, end);
    }
    return path.substring(0, end);
  }

  /** Whether play has changed the table, or a definition table anywhere below it. */
  public boolean isChangedBelow(Definition table) {
    Set<Definition> seen = Lua.identitySet();
    Deque<Definition> queue = new ArrayDeque<>(List.of(table));
    while (!queue.isEmpty()) {
      Definition at = queue.remove();
      if (!at.changes(Moment.NOW).isEmpty()) {
        return true;
      }
      for (Edge edge : at.edges.values()) {
        if (edge.field() && edge.target().hasContents() && seen.add(edge.target())) {
          queue.add(edge.target());
        }
      }
    }
    return false;
  }
}
