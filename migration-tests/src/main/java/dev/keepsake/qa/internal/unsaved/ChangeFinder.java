package dev.keepsake.qa.internal.unsaved;

import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.runtime.References;
import dev.keepsake.spi.GameProbe;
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
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaClosure;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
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
  private final GameProbe probe;
  private final Map<String, Change> changes = new LinkedHashMap<>();
  private final Deque<Pending> queue = new ArrayDeque<>();
  private final Set<LuaValue> entered = Lua.identitySet();
  private final Map<LuaValue, Set<LuaValue>> transientKeys = new IdentityHashMap<>();
  private final Set<Object> replaced = Lua.identitySet();
  private @Nullable Map<LuaValue, Supplier<String>> saved;

  ChangeFinder(Baseline baseline) {
    this.baseline = baseline;
    this.probe = baseline.probe;
  }

  Map<String, Change> run() {
    baseline.scopes.forEach(this::compareGlobals);
    probe.unsavedChanges().forEach(this::compareDefinition);
    while (!queue.isEmpty()) {
      enter(queue.remove());
    }
    changes.values().removeIf(change -> replaced.contains(change.slot().holder()));
    return changes;
  }

  private void compareGlobals(Baseline.Scope scope) {
    forEachDifference(
        scope.now(),
        scope.then(),
        (key, then) -> {
          if (!baseline.isAccountedFor(scope, key)) {
            String own = key.tojstring();
            String name = PathSyntax.inMod(scope.mod(), own);
            compare(
                new Location(scope.now(), key),
                then,
                "global " + name,
                new Change.Owner(
                    Change.Kind.GLOBAL,
                    name,
                    key,
                    "Declare it:\n  GameVar(\""
                        + own
                        + "\", ...)\nIf it must not be saved, say so:\n  PersistableGlobals."
                        + own
                        + " = false"),
                name,
                null,
                0);
          }
        });
  }

  private void compareDefinition(GameProbe.Unsaved changed) {
    String name = changed.name();
    if (changed.holder() instanceof LuaTable table) {
      transientKeys.put(table, changed.transientKeys());
      Change.Owner owner = new Change.Owner(Change.Kind.DEFINITION, name, table, changed.remedy());
      queue.addFirst(
          new Pending(table, changed.scriptContents(), changed.path(), owner, name, null, 0));
    } else {
      Change.Owner owner =
          new Change.Owner(Change.Kind.LOCAL, name, LuaValue.NIL, changed.remedy());
      compare(
          Location.of((UpValue) changed.holder()),
          changed.scriptContents().get(LuaValue.valueOf("value")),
          changed.path(),
          owner,
          name,
          null,
          0);
    }
  }

  /** As the script that made it would write it: a local needs no path to the function. */
  private String nameOf(LuaValue definition) {
    List<String> paths = Objects.requireNonNull(probe.pathsOf(definition));
    return paths.isEmpty()
        ? "(a table with no name)"
        : PathSyntax.display(paths).replaceFirst("^.*<local (\\w+)>", "$1");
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
            at.id + PathSyntax.METATABLE,
            at.owner,
            at.path + PathSyntax.METATABLE,
            at.parent,
            at.depth);
      }
      forEachDifference(
          table,
          at.then,
          (key, then) -> {
            // Constructors often make a class its own __index on first use.
            if (!(key.raweq(LuaValue.INDEX) && table.rawget(key) == table)
                && !transientKeys.getOrDefault(table, Set.of()).contains(key)) {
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
    }
    References.forEachLocal(
        at.now,
        (name, cell) -> {
          if (!probe.isDefinition(cell)) {
            String step = PathSyntax.part("local", name);
            compare(
                Location.of(cell),
                LuaValue.NIL,
                at.id + step,
                at.owner,
                at.path + step,
                at.parent,
                at.depth);
          }
        });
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
    TableImage former = probe.scriptContents(then);
    if (enter && now.istable() && former != null) {
      // A fresh table in place of the scripts' own is a change only where its contents differ.
      replaced.add(then);
      queue.add(
          new Pending(
              now,
              former,
              Objects.requireNonNull(probe.pathsOf(then)).get(0),
              owner,
              path,
              parent,
              depth + 1));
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

  /**
   * Whether a change can be compared between two instances. It cannot if its key was made in play,
   * or its value is a table that the saved state holds too: once a cache is filled again, the state
   * has the new table at another path.
   */
  private boolean isComparable(Location slot, LuaValue value) {
    return !isLoose(slot.key())
        && !(value.istable() && saved().containsKey(value) && probe.pathsOf(value) == null);
  }

  /** Whether play made this table or function, and no save holds it. */
  private boolean isLoose(LuaValue value) {
    return (value instanceof LuaClosure
            || (value instanceof LuaTable table && probe.isState(table)))
        && probe.pathsOf(value) == null
        && !saved().containsKey(value);
  }

  private String describe(LuaValue value) {
    if (!Tables.isReference(value)) {
      return Steps.literal(value);
    }
    return probe.pathsOf(value) != null
        ? nameOf(value)
        : saved().getOrDefault(value, () -> Steps.literal(value)).get();
  }

  private Map<LuaValue, Supplier<String>> saved() {
    if (saved == null) {
      saved = probe.savedValues();
    }
    return saved;
  }
}
