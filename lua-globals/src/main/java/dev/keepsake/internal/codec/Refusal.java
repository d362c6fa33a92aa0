package dev.keepsake.internal.codec;

import dev.keepsake.KeepsakeException;
import dev.keepsake.internal.lua.Trail;
import dev.keepsake.spi.Failures;
import dev.keepsake.spi.Failures.Problem;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;

/** Tells a scripter which values of a state cannot be saved, and where they are. */
final class Refusal {
  private static final int MOST_LISTED = 20;

  private Refusal() {}

  /** Returns the error for what a walk of the variables has found, or null if all is savable. */
  static @Nullable KeepsakeException of(
      Map<String, LuaValue> variables, SaveScope scope, Marker marked) {
    Map<Object, Problem> problems = new IdentityHashMap<>();
    for (Targets.Target target : marked.targets.objects) {
      if (target instanceof Targets.Unsavable unsavable) {
        problems.put(Tables.identity(unsavable.value()), unsavable.problem());
      }
    }
    if (problems.isEmpty()) {
      return null;
    }
    List<Problem> placed = new ArrayList<>();
    List<Trail> trails =
        Trail.find(
            marked.held().roots(variables),
            scope::forEachInside,
            value -> problems.containsKey(Tables.identity(value)));
    for (Trail trail : trails.subList(0, Math.min(trails.size(), MOST_LISTED))) {
      Problem problem = problems.get(Tables.identity(trail.value()));
      if (problem != null) {
        placed.add(new Problem(trail.path() + ": " + problem.what(), problem.remedy()));
      }
    }
    int more = problems.size() - placed.size();
    return new KeepsakeException(
        Failures.list(placed, "Cannot save ", "Cannot save ")
            + (more > 0 ? "\nAnd " + more + " more values cannot be saved." : ""));
  }
}
