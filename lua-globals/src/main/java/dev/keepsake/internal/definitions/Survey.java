package dev.keepsake.internal.definitions;

import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.internal.definitions.Edge.Rank;
import dev.keepsake.runtime.LuaText;
import dev.keepsake.runtime.References;
import dev.keepsake.spi.Lua;
import dev.keepsake.spi.Steps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaClosure;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.Tables;

/** Finds the definitions, and the steps between them, as they stand when loading ends. */
public final class Survey {
  private static final List<String> ITEM_NAMES = List.of("id", "name");

  private final NamePolicy offered;
  private final StoreLog homes;
  private final Predicate<LuaValue> excluded;
  private final Function<LuaTable, TableImage> scriptContents;

  private final Map<Object, Definition> byIdentity = new IdentityHashMap<>();
  private final List<Definition> all = new ArrayList<>();
  private final Set<LuaValue> given = Lua.identitySet();
  private final FirstStores firstStores = new FirstStores();

  /**
   * Prepares a survey.
   *
   * @param excluded values that are no definitions wherever they are: what play made, and what is
   *     saved by a reference of its own
   * @param scriptContents a table's contents as the scripts left them
   */
  public Survey(
      NamePolicy offered,
      StoreLog homes,
      Predicate<LuaValue> excluded,
      Function<LuaTable, TableImage> scriptContents) {
    this.offered = offered;
    this.homes = homes;
    this.excluded = excluded;
    this.scriptContents = scriptContents;
  }

  /** Walks from the roots. {@code changed} is what play had changed before a reload began. */
  public DefinitionIndex index(Roots roots, Set<LuaValue> changed) {
    Definition permanents = placeholder();
    given.addAll(roots.permanents().values());
    roots
        .permanents()
        .forEach(
            (name, value) -> link(permanents, PathSyntax.respelled(name), value, Rank.GIVEN, true));

    Definition root = placeholder();
    linkRoots(root, roots);
    Definition initials = placeholder();
    roots.initials().forEach((name, value) -> linkArgument(initials, "initial", name, value));

    for (int i = 0; i < all.size(); i++) {
      expand(all.get(i));
    }
    firstStores.promote(List.of(permanents, root, initials));
    for (Definition definition : all) {
      definition.changedEarlier = changed.contains(definition.value);
      definition.leftover = homes.isLeftover(definition.value);
    }
    Roles.assign(all, permanents, root, roots.metatables().values(), byIdentity);
    root.edges.putAll(initials.edges);
    return new DefinitionIndex(all, byIdentity, permanents, root);
  }

  private void linkRoots(Definition root, Roots roots) {
    Tables.forEach(
        roots.modules(),
        (name, value) ->
            link(root, "require(" + Steps.literal(name) + ")", value, homes.ofModule(name), true));
    Tables.forEach(
        roots.unsaved(),
        (key, value) -> {
          if (key instanceof LuaString) {
            String step = PathSyntax.first(Steps.to(key));
            if (NamePolicy.isLibraryAlias(roots.globals(), key)) {
              link(root, step, value, Rank.SPARE, true);
            } else {
              linkEntry(root, step, roots.globals(), key, value);
            }
          }
        });
    roots.metatables().forEach((name, value) -> linkArgument(root, "metatable", name, value));
    roots.fixups().forEach((name, value) -> linkArgument(root, "fixup", name, value));
    roots.handlers().forEach((message, handlers) -> linkHandlers(root, message, handlers));
  }

  private void linkArgument(Definition from, String role, String name, LuaValue value) {
    String shown = PathSyntax.isIdentifier(name) ? name : Steps.literal(LuaText.of(name));
    link(from, PathSyntax.part(role, shown), value, homes.ofArgument(value), true);
  }

  /**
   * Handlers have no names, and patches reorder them. So a local is named by its message, with and
   * without its file, wherever no other handler there keeps another value under the same name.
   */
  private void linkHandlers(Definition root, String message, List<LuaValue> handlers) {
    String prefix = "<OnMsg" + Steps.to(LuaText.of(message));
    Map<String, List<LuaValue>> groups = new LinkedHashMap<>();
    for (LuaValue handler : handlers) {
      if (handler instanceof LuaClosure closure && !excluded.test(handler)) {
        String file = LuaText.toJava(closure.p.source).replaceFirst("^[@=]", "");
        String step = prefix + " in " + Steps.literal(LuaText.of(file)) + ">";
        groups.computeIfAbsent(step, unused -> new ArrayList<>()).add(handler);
      }
    }
    groups.put(prefix + ">", groups.values().stream().flatMap(List::stream).toList());
    groups.forEach(
        (step, group) -> {
          Map<String, LuaValue> locals = new LinkedHashMap<>();
          for (LuaValue handler : group) {
            References.forEachLocal(
                handler,
                (name, local) ->
                    locals.merge(
                        name.tojstring(), local.getValue(), (a, b) -> a == b ? a : LuaValue.NIL));
          }
          Definition holder = placeholder();
          locals.forEach((name, value) -> linkLocal(holder, name, value));
          root.edges.put(step, new Edge(step, holder, Rank.LOCAL, false));
        });
  }

  /** A point on a path that is no value. */
  private static Definition placeholder() {
    return new Definition(LuaValue.NIL, null);
  }

  private void expand(Definition from) {
    TableImage contents = from.baseline;
    if (contents == null) {
      References.forEach(
          from.value,
          Moment.NOW,
          (kind, name, field, value) -> linkLocal(from, name.tojstring(), value));
      return;
    }
    LuaValue metatable = contents.metatable();
    if (metatable != null) {
      link(from, PathSyntax.METATABLE, metatable, homes.ofArgument(metatable), false);
    }
    int listed = contents.mayHoldReferences() ? linkItems(from, contents) : 0;
    References.forEach(
        contents,
        (kind, key, field, value) -> {
          if (kind == References.Kind.METATABLE
              || (key.isinttype() && key.toint() >= 1 && key.toint() <= listed)) {
            return;
          } else if (key instanceof LuaString || isWhole(key)) {
            linkEntry(from, Steps.to(key), contents.table(), key, value);
          } else {
            keepUnnamed(from, value);
          }
        });
  }

  private static boolean isWhole(LuaValue key) {
    return key instanceof LuaNumber && Math.abs(key.todouble()) < 1e14 && key.islong();
  }

  /** Links the items up to the first hole, and returns how many those are. */
  private int linkItems(Definition from, TableImage list) {
    List<LuaValue> items = new ArrayList<>();
    Map<String, Integer> uses = new HashMap<>();
    for (int i = 0; i < list.length(); i++) {
      LuaValue item = list.item(i);
      if (item == null) {
        break;
      }
      items.add(item);
      itemNames(item).forEach(step -> uses.merge(step, 1, Integer::sum));
    }
    for (int i = 0; i < items.size(); i++) {
      LuaValue item = items.get(i);
      if (Tables.isReference(item)) {
        LuaValue key = LuaValue.valueOf(i + 1);
        Rank position = Rank.POSITION;
        for (String step : itemNames(item)) {
          if (uses.getOrDefault(step, 0) == 1) {
            linkEntry(from, step, list.table(), key, item);
            position = Rank.SPARE;
          }
        }
        link(from, Steps.to(key), item, position, true);
      }
    }
    return items.size();
  }

  private static List<String> itemNames(LuaValue item) {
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

  private void linkLocal(Definition from, String name, LuaValue value) {
    if (Tables.isReference(value)) {
      link(from, PathSyntax.part("local", name), value, homes.ofLocal(name, value), false);
    }
  }

  private void linkEntry(
      Definition from, String step, LuaTable table, LuaValue key, LuaValue value) {
    Definition target = admit(value);
    if (target != null) {
      Edge edge = new Edge(step, target, homes.ofEntry(table, key, value), true);
      from.edges.put(step, edge);
      firstStores.add(from, edge, homes.turn(table, key, value));
    }
  }

  private void link(Definition from, String step, LuaValue value, Rank rank, boolean field) {
    Definition target = admit(value);
    if (target != null) {
      from.edges.put(step, new Edge(step, target, rank, field));
    }
  }

  private void keepUnnamed(Definition from, LuaValue value) {
    Definition target = admit(value);
    if (target != null) {
      from.unnamed.add(target);
    }
  }

  private @Nullable Definition admit(LuaValue value) {
    if (!Tables.isReference(value)) {
      return null;
    }
    Definition definition = byIdentity.get(Tables.identity(value));
    if (definition == null
        && (offered.allows(value) || given.contains(value))
        && !excluded.test(value)) {
      definition = new Definition(value, value instanceof LuaTable table ? baseline(table) : null);
      byIdentity.put(Tables.identity(value), definition);
      all.add(definition);
    }
    return definition;
  }

  private TableImage baseline(LuaTable table) {
    Tables.tag(table);
    return scriptContents.apply(table);
  }
}
