package dev.keepsake.qa.internal.unsaved;

import dev.keepsake.internal.codec.HeldDefinitions;
import dev.keepsake.internal.definitions.Definition;
import dev.keepsake.internal.definitions.DefinitionIndex;
import dev.keepsake.internal.game.Engine;
import dev.keepsake.internal.lua.Trail;
import dev.keepsake.runtime.LuaText;
import dev.keepsake.spi.Lua;
import dev.keepsake.spi.Steps;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaClosure;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.Tables;
import org.luaj.vm2.UpValue;

/** One walk over what lies outside the saved state, beside its {@link Baseline}. */
final class ChangeFinder {
  /** Below this, tables that play made are not looked into. */
  private static final int MAX_DEPTH = 12;

  /** A table or a function to look into. {@code then} is the table that it stands in for. */
  private record Pending(
      LuaValue now,
      @Nullable TableImage then,
      String id,
      Change.Owner owner,
      String path,
      @Nullable Change parent,
      int depth) {}

  private final Baseline baseline;
  private final Engine engine;
  private final Map<String, Change> changes = new LinkedHashMap<>();
  private final Deque<Pending> queue = new ArrayDeque<>();
  private final Set<LuaValue> entered = Lua.identitySet();
  private final Set<Object> replaced = Lua.identitySet();
  private @Nullable Map<LuaValue, Trail> saved;

  ChangeFinder(Baseline baseline) {
    this.baseline = baseline;
    this.engine = baseline.engine;
  }

  Map<String, Change> run() {
    compareGlobals();
    baseline.locals.forEach(
        (cell, local) -> {
          if (!Tables.same(cell.getValue(), local.value())
              && !baseline.isExcluded(baseline.index.find(local.keeper()))) {
            Change.Owner owner = new Change.Owner(Change.Kind.LOCAL, local.name(), local.keeper());
            compare(Location.of(cell), local.value(), local.id(), owner, local.name(), null, 0);
          }
        });
    compareDefinitions();
    while (!queue.isEmpty()) {
      enter(queue.remove());
    }
    changes.values().removeIf(change -> replaced.contains(change.slot().holder()));
    return changes;
  }

  private void compareGlobals() {
    forEachDifference(
        engine.globals,
        baseline.globals,
        (key, then) -> {
          if (!baseline.isAccountedFor(key)) {
            String name = LuaText.toJava(key);
            compare(
                new Location(engine.globals, key),
                then,
                "global " + name,
                new Change.Owner(Change.Kind.GLOBAL, name, key),
                name,
                null,
                0);
          }
        });
  }

  private void compareDefinitions() {
    List<Definition> changed =
        baseline.index.all().stream()
            .filter(
                each ->
                    each.value() instanceof LuaTable table
                        && !each.isTemplate()
                        && !Tables.isWeak(table)
                        && each.isChanged(Moment.NOW)
                        && !baseline.isExcluded(each))
            .toList();
    if (changed.isEmpty()) {
      return;
    }
    Set<LuaValue> held = Lua.identitySet();
    new HeldDefinitions(engine.variables.saved(), engine.scope())
        .tables()
        .forEach(each -> held.add(each.table()));
    for (Definition definition : changed) {
      if (!held.contains(definition.value())) {
        String name = nameOf(definition);
        queue.addFirst(
            new Pending(
                definition.value(),
                definition.baseline(),
                baseline.idOf(definition),
                new Change.Owner(Change.Kind.DEFINITION, name, definition.value()),
                name,
                null,
                0));
      }
    }
  }

  /** As the script that made it would write it: a local needs no path to the function. */
  private String nameOf(Definition definition) {
    List<String> paths = baseline.index.paths(definition);
    return paths.isEmpty()
        ? "(a table with no name)"
        : DefinitionIndex.display(paths).replaceFirst("^.*<local (\\w+)>", "$1");
  }

  private static void forEachDifference(
      LuaTable now, @Nullable TableImage image, BiConsumer<LuaValue, LuaValue> visitor) {
    LuaTable then = new LuaTable();
    if (image != null) {
      image.copyInto(then);
    }
    Tables.forEach(
        now,
        (key, value) -> {
          if (!Tables.same(value, then.rawget(key))) {
            visitor.accept(key, then.rawget(key));
          }
        });
    Tables.forEach(
        then,
        (key, value) -> {
          if (now.rawget(key).isnil()) {
            visitor.accept(key, value);
          }
        });
  }

  private void enter(Pending at) {
    if (at.now instanceof LuaTable table && !Tables.isWeak(table)) {
      if (at.then != null && at.then.metatable() != table.getmetatable()) {
        LuaValue former = Objects.requireNonNullElse(at.then.metatable(), LuaValue.NIL);
        compare(
            new Location(table, Location.METATABLE),
            former,
            at.id + Steps.METATABLE,
            at.owner,
            at.path + Steps.METATABLE,
            at.parent,
            at.depth);
      }
      forEachDifference(
          table,
          at.then,
          (key, then) -> {
            // Constructors often make a class its own __index on first use, and a save notes that.
            if (!(key.raweq(LuaValue.INDEX) && table.rawget(key) == table)) {
              String step = Tables.isReference(key) ? "[" + describe(key) + "]" : Steps.to(key);
              compare(
                  new Location(table, key),
                  then,
                  at.id + step,
                  at.owner,
                  at.path + step,
                  at.parent,
                  at.depth);
            }
          });
    } else if (at.now instanceof LuaClosure closure) {
      for (int i = 0; i < closure.upValues.length; i++) {
        UpValue cell = closure.upValues[i];
        if (cell != null && !baseline.locals.containsKey(cell)) {
          String step = Steps.toLocal(String.valueOf(closure.p.upvalues[i].name));
          compare(
              Location.of(cell),
              LuaValue.NIL,
              at.id + step,
              at.owner,
              at.path + step,
              at.parent,
              at.depth);
        }
      }
    }
  }

  private void compare(
      Location slot,
      LuaValue then,
      String id,
      Change.Owner owner,
      String path,
      @Nullable Change parent,
      int depth) {
    LuaValue now = slot.get();
    boolean enter = isLoose(now) && depth < MAX_DEPTH && entered.add(now);
    Definition former = then.istable() ? baseline.index.find(then) : null;
    if (enter && now.istable() && former != null) {
      // A fresh table in place of the scripts' own is a change only where its contents differ.
      replaced.add(then);
      queue.add(
          new Pending(
              now, former.baseline(), baseline.idOf(former), owner, path, parent, depth + 1));
      return;
    }
    Change change =
        new Change(
            id,
            owner,
            path,
            slot,
            describe(now),
            isComparable(slot, now) && (parent == null || parent.comparable()),
            parent);
    changes.put(id, change);
    if (enter) {
      queue.add(new Pending(now, null, id, owner, path, change, depth + 1));
    }
  }

  /** A cache that is filled again hands a new table to the state, at another path. */
  private boolean isComparable(Location slot, LuaValue value) {
    return !isLoose(slot.key())
        && !(value.istable() && saved().containsKey(value) && baseline.index.find(value) == null);
  }

  /** Whether play made this table or function, and no save holds it. */
  private boolean isLoose(LuaValue value) {
    return (value instanceof LuaClosure
            || (value instanceof LuaTable table && engine.scope().isState(table)))
        && baseline.index.find(value) == null
        && !saved().containsKey(value);
  }

  private String describe(LuaValue value) {
    if (!Tables.isReference(value)) {
      return Steps.literal(value);
    }
    Definition definition = baseline.index.find(value);
    Trail trail = saved().get(value);
    return definition != null
        ? nameOf(definition)
        : trail != null ? trail.path() : Steps.literal(value);
  }

  private Map<LuaValue, Trail> saved() {
    if (saved == null) {
      Map<LuaValue, Trail> trails = new IdentityHashMap<>();
      Trail.find(engine.variables.saved(), engine.scope()::isState, unused -> true)
          .forEach(trail -> trails.put(trail.value(), trail));
      saved = trails;
    }
    return saved;
  }
}
