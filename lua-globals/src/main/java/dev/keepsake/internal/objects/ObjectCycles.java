package dev.keepsake.internal.objects;

import dev.keepsake.spi.Lua;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;

/**
 * Makes the Java objects that hold each other in a cycle, where none can wait until all that it
 * holds is whole.
 */
record ObjectCycles(ObjectFolder folder) {
  /** How often a cycle is gone through in the hope of giving each constructor whole collections. */
  private static final int PASSES = 4;

  /** Makes the objects of cycles, which come with the innermost first. */
  void untangle(List<ObjectNode> tangled) {
    for (ObjectNode node : tangled) {
      if (!node.form.takesContents()) {
        try {
          folder.make(node);
        } catch (RuntimeException | LinkageError later) {
          // It is tried again below, where a failure counts.
        }
      }
    }
    List<ObjectNode> left = tangled.stream().filter(node -> !node.filled).toList();
    for (int pass = 0; pass < PASSES && !left.isEmpty(); pass++) {
      for (boolean arranging : new boolean[] {false, true}) {
        for (ObjectNode node : left) {
          if (node.form.arranges(node.saved) == arranging
              && (node.made != null || unfilledIn(node).isEmpty())) {
            folder.attempt(node, false);
          }
        }
      }
      left = left.stream().filter(node -> !node.filled).toList();
    }
    left.forEach(this::force);
    left.stream()
        .filter(node -> node.misfit == null && !node.form.arranges(node.saved))
        .forEach(node -> folder.attempt(node, true));
    tangled.stream()
        .filter(node -> node.misfit == null && node.form.arranges(node.saved))
        .forEach(node -> folder.attempt(node, true));
  }

  /** The collections and arrays that an object's constructor would be given unfilled. */
  private List<ObjectNode> unfilledIn(ObjectNode node) {
    List<ObjectNode> unfilled = new ArrayList<>(0);
    if (node.form.takesContents() && !(node.form instanceof MappedForm)) {
      folder.forEachInner(
          node,
          (key, inner) -> {
            if (!inner.filled
                && (inner.form instanceof ContainerForm || inner.form instanceof ArrayForm)) {
              unfilled.add(inner);
            }
          });
    }
    return unfilled;
  }

  /** Makes an object, and first whatever its constructor asks for. */
  private void force(ObjectNode start) {
    Deque<ObjectNode> wanted = new ArrayDeque<>(List.of(start));
    Set<ObjectNode> asking = new HashSet<>();
    while (!wanted.isEmpty()) {
      ObjectNode node = wanted.element();
      List<ObjectNode> early = node.made == null && node.misfit == null ? unfilledIn(node) : null;
      ObjectNode lacking = early == null ? null : folder.attempt(node, true);
      if (node.made == null && lacking != null && lacking.misfit == null && asking.add(lacking)) {
        wanted.push(lacking);
        continue;
      } else if (node.made == null
          && node.misfit == null
          && (lacking == null || lacking.misfit == null)) {
        node.misfit =
            new Misfit(
                "it is in a cycle of objects that each need the next in order to be made",
                "Give one of their classes a constructor with no parameters, or a mapping that reads the field in fill.");
      } else if (node.made != null && early != null) {
        requireKept(node, early);
      }
      wanted.pop();
    }
  }

  /** A record that copied a collection before that was filled would have lost what is in it. */
  private void requireKept(ObjectNode node, List<ObjectNode> early) {
    if (!early.isEmpty() && node.form instanceof FieldsForm && !node.form.isFillable()) {
      Set<Object> kept = Lua.identitySet();
      node.form.write(
          Objects.requireNonNull(node.made),
          new LuaTable(),
          (value, declared) ->
              LuaValue.valueOf(
                  kept.add(value instanceof LuaValue held ? Tables.identity(held) : value)));
      if (!early.stream().allMatch(inner -> inner.filled || kept.contains(inner.made))) {
        node.misfit =
            new Misfit(
                "its constructor copies a collection whose items need it in order to be made",
                "Keep the collection that the constructor is given.");
      }
    }
  }
}
