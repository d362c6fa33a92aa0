package dev.keepsake.internal.lua;

import dev.keepsake.runtime.References;
import dev.keepsake.spi.Lua;
import dev.keepsake.spi.Steps;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;

/** A value, and the shortest way to it from a variable. */
public final class Trail {
  private static final int SHOWN_STEPS = 24;

  private final LuaValue value;
  private final @Nullable Trail parent;
  private final Trail first;

  /** Most steps are never shown, so each is spelled only when it is asked for. */
  private final Supplier<String> step;

  private Trail(LuaValue value, @Nullable Trail parent, Supplier<String> step) {
    this.value = value;
    this.parent = parent;
    this.first = parent == null ? this : parent.first;
    this.step = step;
  }

  /**
   * Returns a trail to each wanted reference, the nearest first.
   *
   * @param inside visits the references in a value, if that is to be looked into
   */
  public static List<Trail> find(
      Map<String, LuaValue> variables,
      BiConsumer<LuaValue, References.Visitor> inside,
      Predicate<LuaValue> wanted) {
    List<Trail> found = new ArrayList<>();
    Set<Object> seen = Lua.identitySet();
    Deque<Trail> queue = new ArrayDeque<>();
    Predicate<LuaValue> isNew = each -> Tables.isReference(each) && seen.add(Tables.identity(each));
    variables.forEach(
        (name, value) -> {
          if (isNew.test(value)) {
            queue.add(new Trail(value, null, () -> name));
          }
        });
    while (!queue.isEmpty()) {
      Trail trail = queue.remove();
      if (wanted.test(trail.value)) {
        found.add(trail);
      }
      inside.accept(
          trail.value,
          (kind, key, field, target) -> {
            if (isNew.test(target)) {
              queue.add(new Trail(target, trail, () -> Steps.along(kind, key, field)));
            }
          });
    }
    return found;
  }

  /** The name that it starts from. */
  public String root() {
    return first.step.get();
  }

  public LuaValue value() {
    return value;
  }

  /** Such as {@code Squads[3].onHit}. The middle of a very long one is left out. */
  public String path() {
    List<Trail> trails = new ArrayList<>();
    for (Trail at = this; at != null; at = at.parent) {
      trails.add(at);
    }
    Collections.reverse(trails);
    StringBuilder path = new StringBuilder();
    int hidden = trails.size() - SHOWN_STEPS;
    for (int i = 0; i < trails.size(); i++) {
      if (hidden > 1 && i == SHOWN_STEPS / 2) {
        path.append("<").append(hidden).append(" more steps>");
        i += hidden;
      }
      path.append(trails.get(i).step.get());
    }
    return path.toString();
  }
}
