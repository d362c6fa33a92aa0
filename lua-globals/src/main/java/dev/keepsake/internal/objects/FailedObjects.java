package dev.keepsake.internal.objects;

import dev.keepsake.internal.definitions.Missing;
import dev.keepsake.spi.Failures.Problem;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/**
 * Finds the Java objects that cannot be made since one inside them cannot, and makes their
 * stand-ins.
 */
final class FailedObjects {
  private static final int SHOWN_STEPS = 16;

  private final ObjectFolder folder;
  private final UnaryOperator<LuaValue> lua;
  private final BiConsumer<Missing, LuaTable> failures;
  private boolean any;

  /** See {@link JavaObjects#folder} for the last two. */
  FailedObjects(
      ObjectFolder folder, UnaryOperator<LuaValue> lua, BiConsumer<Missing, LuaTable> failures) {
    this.folder = folder;
    this.lua = lua;
    this.failures = failures;
  }

  boolean any() {
    return any;
  }

  /** Whatever holds an object that cannot be made cannot be made either. */
  void spread(List<ObjectNode> some) {
    if (!any && some.stream().allMatch(node -> node.misfit == null)) {
      return;
    }
    any = true;
    Map<ObjectNode, List<Map.Entry<ObjectNode, LuaValue>>> holders = new LinkedHashMap<>();
    for (ObjectNode node : some) {
      if (node.misfit == null) {
        folder.forEachInner(
            node,
            (key, inner) ->
                holders
                    .computeIfAbsent(inner, unused -> new ArrayList<>())
                    .add(Map.entry(node, key)));
      }
    }
    Deque<ObjectNode> failed =
        new ArrayDeque<>(holders.keySet().stream().filter(node -> node.misfit != null).toList());
    for (ObjectNode inner = failed.poll(); inner != null; inner = failed.poll()) {
      for (Map.Entry<ObjectNode, LuaValue> holder : holders.getOrDefault(inner, List.of())) {
        ObjectNode node = holder.getKey();
        if (node.misfit == null) {
          node.misfit =
              new Misfit(
                  Objects.requireNonNull(inner.misfit).problem, Misfit.stepTo(holder.getValue()));
          node.cause = inner;
          failed.add(node);
        }
      }
    }
  }

  /**
   * The stand-in for an object that has failed. A fixup can read the object's saved fields in it.
   */
  LuaValue standInFor(ObjectNode node) {
    if (!(node.wrapper instanceof Missing)) {
      Problem problem = Objects.requireNonNull(node.misfit).problem;
      LuaValue object =
          node.saved.metatable() == JavaMark.WRAPPER
              ? node.saved.get(Wrappers.OBJECT)
              : LuaValue.NIL;
      LuaTable fields = JavaMark.on(object) == null ? node.saved.table() : object.checktable();
      Missing standIn =
          Missing.object(
              Objects.requireNonNull(JavaMark.on(fields)).tojstring(),
              problem,
              () -> stepsBelow(node),
              key -> forFixup(fields.rawget(key)));
      node.wrapper = standIn;
      failures.accept(standIn, node.saved.table());
    }
    return node.wrapper;
  }

  private LuaValue forFixup(LuaValue saved) {
    if (saved instanceof JavaMark mark) {
      return Values.forFixup(mark);
    }
    return JavaMark.on(saved) == null ? lua.apply(saved) : folder.replacement(saved);
  }

  private static String stepsBelow(ObjectNode start) {
    List<String> steps = new ArrayList<>();
    for (ObjectNode node = start; node != null; node = node.cause) {
      steps.add(Objects.requireNonNull(node.misfit).step);
    }
    int hidden = steps.size() - SHOWN_STEPS;
    return hidden > 1
        ? "<" + hidden + " more steps>" + String.join("", steps.subList(hidden, steps.size()))
        : String.join("", steps);
  }
}
