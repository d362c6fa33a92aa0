package dev.keepsake.internal.codec;

import dev.keepsake.format.spi.proto.SavedObject;
import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.internal.code.Unfolder;
import dev.keepsake.internal.definitions.Changes;
import dev.keepsake.internal.definitions.Definition;
import dev.keepsake.internal.definitions.HeldTable;
import dev.keepsake.internal.definitions.Missing;
import dev.keepsake.internal.lua.Trail;
import dev.keepsake.runtime.References;
import dev.keepsake.spi.Lua;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.Tables;

/**
 * The definitions that a game holds, found as part of a {@link Marker}'s walk.
 *
 * <p>It takes those that plain data reaches first: a change in one that cannot be saved fails the
 * save. What only classes, permanent tables and functions' locals reach comes after. Those may
 * cache a texture, so such a change only leaves that definition's changes out.
 */
public final class HeldDefinitions {
  /** A definition whose changes a save leaves out, and the value that cannot be saved. */
  public record LeftOut(Definition definition, String path, String why) {}

  private final Marker marker;
  private final SaveScope scope;
  private final boolean saving;
  private final Set<Definition> seen = Lua.identitySet();

  /** Those still to look into, whose changes must be savable. */
  private final Deque<Definition> firm = new ArrayDeque<>();

  /** Those still to look into, whose changes are left out if they are not savable. */
  private final Deque<Definition> lenient = new ArrayDeque<>();

  private final Map<Definition, Changes> changes = new LinkedHashMap<>();
  private final List<LeftOut> leftOut = new ArrayList<>();
  private boolean isLenient;

  HeldDefinitions(Marker marker, SaveScope scope, boolean saving) {
    this.marker = marker;
    this.scope = scope;
    this.saving = saving;
    if (scope.withChanges()) {
      scope.index().states().forEach(this::hold);
    }
  }

  /** Finds what some variables hold, and adds what they hold and have changed to the kept ones. */
  public static HeldDefinitions of(
      Map<String, LuaValue> variables, SaveScope scope, boolean asSaveWould) {
    return Marker.mark(Snapshot.root(variables), scope, asSaveWould, true, null).held();
  }

  void hold(Definition definition) {
    if (!definition.isTransient() && seen.add(definition)) {
      (isLenient ? lenient : firm).add(definition);
    }
  }

  /** The closures and coroutines that a save would hold by their contents. */
  public Unfolder code() {
    return marker.targets.code;
  }

  /** Looks into one more definition, or returns false if none is left. */
  boolean expandNext() {
    Targets.CarriedEntry entry = marker.targets.unexpanded.poll();
    if (entry != null) {
      TableImage contents = entry.carried.contents();
      if (contents != null) {
        addParts(entry, contents, entry.carried.changes(scope.moment()), false);
      }
      return true;
    } else if (firm.isEmpty() && !isLenient) {
      isLenient = true;
      scope.kept().carried.changed(scope.moment()).forEach(marker.targets::positionOf);
      scope.kept().all().forEach(this::hold);
    }
    Definition next = (isLenient ? lenient : firm).poll();
    if (next == null) {
      return !marker.targets.unexpanded.isEmpty();
    } else if (!isLenient
        && (next.value().isfunction()
            || isClassOrPermanent(next)
            || (next.local() != null && !scope.index().states().contains(next)))) {
      lenient.add(next);
    } else if (next.baseline() == null) {
      next.locals().forEach(this::hold);
    } else {
      expand(next, Objects.requireNonNull(next.baseline()));
    }
    return true;
  }

  private boolean isClassOrPermanent(Definition definition) {
    if (definition.isObject()) {
      return definition.role() != SavedObject.Role.DATA;
    }
    return definition.value() instanceof LuaTable table
        && (definition.role() != SavedObject.Role.DATA
            || marker.targets.named(definition).usedAsMetatable
            || !scope.moment().get(table, LuaValue.INDEX).isnil());
  }

  private void expand(Definition definition, TableImage baseline) {
    Changes played = scope.withChanges() ? definition.changesToSave(scope.moment()) : Changes.NONE;
    if (!played.isEmpty() && definition.isOf(scope.index())) {
      scope.kept().add(definition);
    }
    if (saving && isLenient && !played.isEmpty() && !isSavable(definition, played)) {
      played = Changes.NONE;
    }
    TableImage contents =
        InstanceFields.without(definition.transientKeys(scope.moment()), baseline);
    holdWhatIsStillIn(
        definition, contents, played.isEmpty() ? contents : definition.at(scope.moment()));
    if (definition.local() != null
        && played.isEmpty()
        && contents.get(Definition.VALUE).isfunction()) {
      return;
    }
    changes.put(definition, played);
    Targets.Named named = marker.targets.named(definition);
    named.kept = scope.kept().contains(definition);
    Definition assigned =
        definition.local() == null ? null : namedIn(played.set().get(Definition.VALUE));
    addParts(named, contents, played, assigned != null && !definition.leadsTo(assigned));
    if (assigned != null) {
      marker.targets.named(assigned).assigned = true;
    }
  }

  /**
   * Adds the tables of a definition's contents and changes. With {@code namesOnly}, the definitions
   * that the changes refer to are named, and do not count as held.
   */
  private void addParts(Targets.Held held, TableImage contents, Changes played, boolean namesOnly) {
    held.changes = played;
    if (saving) {
      held.contentsTable = marker.addPart(contents.asStrong(), true);
      held.removedTable =
          played.removed().isEmpty()
              ? 0
              : marker.addPart(
                  TableImage.pin(
                      new LuaTable(null, played.removed().toArray(LuaValue[]::new), null)),
                  true);
    }
    if (!played.isEmpty()) {
      held.changesTable = marker.addPart(played.set(), namesOnly);
    }
  }

  private @Nullable Definition namedIn(LuaValue value) {
    return Tables.isReference(value) ? scope.named(value) : null;
  }

  private void holdWhatIsStillIn(Definition definition, TableImage contents, TableImage now) {
    References.forEach(
        contents,
        (kind, key, field, target) -> {
          boolean held =
              switch (kind) {
                case KEY -> !now.hasWeakKeys() && !now.get(key).isnil();
                case VALUE -> !now.hasWeakValues() && Tables.same(now.get(key), target);
                default -> now.metatable() == target;
              };
          Definition inner = held ? scope.named(target) : null;
          if (inner != null && definition.leadsTo(inner)) {
            hold(inner);
          }
        });
  }

  /** Tries the changes without numbering anything, and notes why if they cannot be saved. */
  private boolean isSavable(Definition definition, Changes played) {
    Set<Object> met = Lua.identitySet();
    Deque<TableImage> queue = new ArrayDeque<>(List.of(played.set()));
    List<Targets.Unsavable> faults = new ArrayList<>();
    while (!queue.isEmpty() && faults.isEmpty()) {
      TableImage table = queue.remove();
      References.forEach(
          table,
          (kind, key, field, target) -> {
            boolean weak =
                kind == References.Kind.KEY
                    ? table.hasWeakKeys()
                    : kind == References.Kind.VALUE && table.hasWeakValues();
            if (!weak && !marker.hasNumbered(target) && met.add(Tables.identity(target))) {
              scope.unfolded().write(target);
              Targets.Target saved =
                  target instanceof LuaTable plain && !Tables.isTagged(plain)
                      ? null
                      : marker.targets.classify(target);
              if (saved == null) {
                queue.add(marker.imageOf(marker.targets.contentsOf(target)));
              } else if (saved instanceof Targets.Unsavable unsavable) {
                faults.add(unsavable);
              }
            }
          });
    }
    if (!faults.isEmpty()) {
      Map<String, LuaValue> roots = new LinkedHashMap<>();
      addRoots(definition, played, roots);
      String path =
          Trail.find(roots, scope::forEachInside, value -> value == faults.get(0).value()).stream()
              .findFirst()
              .map(Trail::path)
              .orElse(definition.name());
      leftOut.add(new LeftOut(definition, path, faults.get(0).problem().what()));
    }
    return faults.isEmpty();
  }

  private static void addRoots(Definition definition, Changes played, Map<String, LuaValue> roots) {
    TableImage set = played.set();
    roots.putIfAbsent(
        definition.name(), definition.local() == null ? set.table() : set.get(Definition.VALUE));
    if (set.metatable() != null) {
      roots.put(definition.name() + PathSyntax.METATABLE, set.metatable());
    }
  }

  /** The variables, and by name what play has put in the held definitions: where paths start. */
  public Map<String, LuaValue> roots(Map<String, LuaValue> variables) {
    Map<String, LuaValue> roots = new LinkedHashMap<>(variables);
    changes.forEach(
        (definition, played) -> {
          if (!played.isEmpty()) {
            addRoots(definition, played, roots);
          }
        });
    return roots;
  }

  /** Each table and local that is held, with play's changes to it. */
  public Map<Definition, Changes> changes() {
    return changes;
  }

  public List<LeftOut> leftOut() {
    return leftOut;
  }

  /** The definitions that a save would name. */
  public List<Definition> named() {
    return marker.targets.allNamed().map(each -> each.definition).toList();
  }

  public boolean isMetatable(Definition definition) {
    return marker.targets.named(definition).usedAsMetatable;
  }

  /** The copies of definitions that are held. */
  public List<HeldTable> copies() {
    return marker.targets.copies.stream().map(Targets.Copy::held).toList();
  }

  /** Whether a stand-in may be held. */
  public boolean anyMissing() {
    return scope.kept().carried.any()
        || marker.targets.objects.stream()
            .anyMatch(
                each ->
                    each instanceof Targets.Unsavable unsavable
                        && Missing.of(unsavable.value()) != null);
  }
}
