package dev.keepsake.internal.definitions;

import dev.keepsake.internal.lua.Steps;
import java.util.ArrayDeque;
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
      Edge metatable = definition.edges.get(Steps.METATABLE);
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
          index.target().isClass = true;
        }
      }
    }
    for (LuaValue metatable : declaredMetatables) {
      Definition definition = byIdentity.get(metatable);
      if (definition != null) {
        definition.isClass = true;
      }
    }
  }

  /** An {@code __index} table with functions is a class. One with only data is a prototype. */
  static boolean hasMethods(Definition table) {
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
