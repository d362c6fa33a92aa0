package dev.keepsake.internal.game;

import dev.keepsake.internal.definitions.Definition;
import dev.keepsake.internal.definitions.DefinitionIndex;
import dev.keepsake.internal.objects.ObjectCopier;
import dev.keepsake.persistence.spi.Declaration;
import dev.keepsake.runtime.References;
import dev.keepsake.spi.Lua;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.luaj.vm2.Coroutines;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaUserdata;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.Tables;

/** Makes the value that a variable starts as. */
final class Initials {
  final FieldDefaults fields;
  private final LiveDefinitions definitions;

  Initials(LiveDefinitions definitions) {
    this.definitions = definitions;
    this.fields = new FieldDefaults(definitions, this);
  }

  LuaValue make(Declaration<LuaValue> variable) {
    LuaValue initial = variable.initial();
    LuaValue value = initial.isfunction() ? initial.call() : copy(initial, new IdentityHashMap<>());
    if (variable.metatable() != null && value.istable() && value != initial) {
      value.setmetatable(variable.metatable());
    }
    return value.isnil() ? LuaValue.FALSE : value;
  }

  /**
   * A plain global's value as the scripts gave it. Definitions that still are so stay themselves.
   */
  LuaValue scriptValue(String name) {
    DefinitionIndex index = definitions.index;
    return copy(
        definitions.scriptValues.get(name),
        new IdentityHashMap<>(),
        value -> {
          Definition definition = index.find(value);
          return isShared(value)
              || (definition != null
                  && !definition.isTemplate()
                  && !index.isChangedBelow(definition));
        });
  }

  /**
   * A deep copy that keeps inner sharing and cycles. {@code copies} has the copies made so far, by
   * original, and gets the new ones.
   */
  LuaValue copy(LuaValue initial, Map<LuaValue, LuaValue> copies) {
    return copy(initial, copies, this::isShared);
  }

  private LuaValue copy(
      LuaValue initial, Map<LuaValue, LuaValue> copies, Predicate<LuaValue> shared) {
    shareKeys(initial, copies, shared);
    Deque<LuaTable> unfilled = new ArrayDeque<>();
    ObjectCopier objects =
        new ObjectCopier(
            definitions.objects,
            object ->
                !definitions.objects.hasContents(object) || shared.test(object)
                    ? null
                    : contents(object),
            table -> begin(table, copies, unfilled, shared));
    UnaryOperator<LuaValue> begin =
        value ->
            value instanceof LuaUserdata object && !copies.containsKey(object)
                ? objects.copy(object)
                : value instanceof LuaUserdata ? value : begin(value, copies, unfilled, shared);
    LuaValue result = begin.apply(initial);
    // The copies stay strong, and the map holds them all, until each is in its place.
    Map<LuaTable, LuaValue> metatables = new IdentityHashMap<>();
    while (!unfilled.isEmpty()) {
      LuaTable copy = unfilled.remove();
      if (copy.getmetatable() != null) {
        metatables.put(copy, copy.getmetatable());
        copy.setmetatable(null);
      }
      References.replace(copy, begin);
    }
    metatables.forEach(LuaTable::setmetatable);
    return result;
  }

  /** A definition that is a key is looked up by identity, so the copy must hold that very table. */
  private void shareKeys(
      LuaValue initial, Map<LuaValue, LuaValue> copies, Predicate<LuaValue> shared) {
    Set<LuaValue> seen = Lua.identitySet();
    Deque<LuaValue> queue = new ArrayDeque<>(List.of(initial));
    while (!queue.isEmpty()) {
      if (queue.remove() instanceof LuaTable table
          && !shared.test(table)
          && !copies.containsKey(table)
          && seen.add(table)) {
        References.forEach(
            contents(table),
            (kind, key, field, target) -> {
              Definition definition =
                  kind == References.Kind.KEY ? definitions.index.find(target) : null;
              if (definition != null && !definition.isTemplate() && target != initial) {
                copies.putIfAbsent(target, target);
              }
              queue.add(target);
            });
      }
    }
  }

  private LuaValue begin(
      LuaValue value,
      Map<LuaValue, LuaValue> copies,
      Deque<LuaTable> unfilled,
      Predicate<LuaValue> shared) {
    if (Coroutines.isAny(value)) {
      LuaValue twin = copies.computeIfAbsent(value, Coroutines::twin);
      copies.put(twin, twin);
      return twin;
    }
    if (!(value instanceof LuaTable table) || shared.test(table)) {
      return value;
    }
    LuaValue known = copies.get(table);
    if (known != null) {
      return known;
    }
    LuaTable copy = new LuaTable();
    contents(table).copyInto(copy);
    copies.put(table, copy);
    copies.put(copy, copy);
    unfilled.add(copy);
    return copy;
  }

  /**
   * Of classes, permanent tables, data assets and what those reach, every game has the same ones.
   */
  boolean isShared(LuaValue value) {
    Definition definition = definitions.index.find(value);
    return definition == null
        ? value instanceof LuaTable table
            && Tables.isTagged(table)
            && !definitions.scope().isState(table)
        : definition.isSharedByGames();
  }

  /**
   * A table or an object as the scripts left it: play may have changed one that is also a global.
   */
  TableImage contents(LuaValue value) {
    Definition definition = definitions.index.find(value);
    TableImage baseline = definition == null ? null : definition.baseline();
    if (baseline != null) {
      return baseline;
    }
    return value instanceof LuaTable table
        ? TableImage.pin(table)
        : definitions.objects.imageOf(value, null);
  }
}
