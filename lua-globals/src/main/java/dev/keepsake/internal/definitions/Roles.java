package dev.keepsake.internal.definitions;

import dev.keepsake.format.text.PathSyntax;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** Decides which definitions are permanent, which are classes, and which are only templates. */
final class Roles {
  private static final List<LuaValue> METAMETHODS =
      Stream.of(
              "index newindex call mode tostring eq lt le len concat add sub mul div mod pow unm"
                  .split(" "))
          .<LuaValue>map(name -> LuaValue.valueOf("__" + name))
          .toList();

  /** A save looks at each part for each object that has a metatable of its own. */
  private static final int MAX_PARTS = 31;

  private Roles() {}

  static void assign(
      List<Definition> all,
      Definition permanents,
      Definition root,
      Collection<LuaValue> declaredMetatables,
      Map<Object, Definition> byIdentity) {
    markPermanent(permanents);
    markShared(permanents);
    markShared(root);
    for (Definition definition : all) {
      Edge metatable = definition.edges.get(PathSyntax.METATABLE);
      if (definition.value.isfunction()) {
        markShared(definition);
      } else if (metatable != null) {
        metatable.target().isClass = true;
        markShared(metatable.target());
      }
      if (definition.value instanceof LuaTable table) {
        for (LuaValue name : METAMETHODS) {
          definition.isClass |= !table.rawget(name).isnil();
        }
        Edge index = definition.edges.get(".__index");
        if (index != null && hasMethods(index.target())) {
          index.target().lendsMethods = true;
        }
      }
    }
    for (LuaValue metatable : declaredMetatables) {
      Definition definition = byIdentity.get(metatable);
      if (definition != null) {
        definition.isClass = true;
      }
    }
    for (Definition definition : all) {
      if (!definition.isClass && !definition.permanent && hasMethods(definition)) {
        definition.methodTableParts = parts(definition);
      }
    }
  }

  /** A table and the plain tables below it, or none if it holds more data than a class would. */
  private static List<Definition> parts(Definition table) {
    List<Definition> parts = new ArrayList<>(List.of(table));
    for (int i = 0; i < parts.size(); i++) {
      for (Edge edge : parts.get(i).edges.values()) {
        Definition part = edge.target();
        boolean plain = part.value.istable() && !part.isClass && !part.permanent;
        if (edge.field() && plain && !parts.contains(part)) {
          if (parts.size() == MAX_PARTS) {
            return List.of();
          }
          parts.add(part);
        }
      }
    }
    return parts;
  }

  /** An {@code __index} table with functions is a class. One with only data is a prototype. */
  private static boolean hasMethods(Definition table) {
    return table.edges.values().stream()
        .anyMatch(edge -> edge.field() && edge.target().value.isfunction());
  }

  private static void markPermanent(Definition permanents) {
    Deque<Definition> queue = new ArrayDeque<>(List.of(permanents));
    while (!queue.isEmpty()) {
      for (Edge edge : queue.remove().edges.values()) {
        if (edge.field() && !edge.isPosition() && !edge.target().permanent) {
          edge.target().permanent = true;
          queue.add(edge.target());
        }
      }
    }
  }

  /** Marks what play can reach itself, as opposed to in a copy. */
  private static void markShared(Definition start) {
    Deque<Definition> queue = new ArrayDeque<>(List.of(start));
    while (!queue.isEmpty()) {
      Definition at = queue.remove();
      if (at.template) {
        at.template = false;
        at.edges.values().forEach(edge -> queue.add(edge.target()));
        queue.addAll(at.unnamed);
      }
    }
  }
}
