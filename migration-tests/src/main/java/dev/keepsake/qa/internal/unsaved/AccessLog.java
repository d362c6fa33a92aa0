package dev.keepsake.qa.internal.unsaved;

import dev.keepsake.spi.Lua;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;

/**
 * How play has used each slot. A cache is written in three ways only:
 *
 * <ul>
 *   <li>it is filled with a computed value, after a look has found it, or its table, empty;
 *   <li>it is filled by a function that tests a flag or a key, and then sets that too;
 *   <li>it is cleared.
 * </ul>
 */
final class AccessLog {
  /** Past this many slots, only those that existed before play are followed. */
  private static final int MAX_SLOTS = 200_000;

  static final class Use {
    String place = "";
    int writtenInStep = -1;
    int filledInStep = -1;

    /** It has been written in a way that no cache is. */
    boolean assigned;

    private int missedInStep = -1;
    private boolean existed;

    /** What it held when play first wrote it. */
    private @Nullable LuaValue initial;
  }

  /**
   * A write that is not a plain fill.
   *
   * @param harmless whether it clears the slot, or leaves it as it is
   */
  private record Write(Use use, boolean computed, boolean harmless) {
    boolean isIdle() {
      return computed && harmless;
    }
  }

  /**
   * One call of a function.
   *
   * @param firstWrite where its writes start among those of the step
   * @param isFile whether it is a module that play required, which a loaded game requires again
   */
  record Visit(int firstWrite, boolean isFile, Set<Use> tested) {}

  private final Map<Location, Use> uses = new HashMap<>();
  private final List<Write> writes = new ArrayList<>();
  private final Set<Object> foundEmpty = Lua.identitySet();
  private Predicate<Location> existed = slot -> false;
  private int step;

  void start(Baseline baseline) {
    existed = baseline::covers;
  }

  Use of(Location slot) {
    return uses.getOrDefault(slot, new Use());
  }

  private Use follow(Location slot) {
    Use use = uses.get(slot);
    if (use == null) {
      use = new Use();
      use.existed = existed.test(slot);
      if (use.existed || uses.size() < MAX_SLOTS) {
        uses.put(slot, use);
      }
    }
    return use;
  }

  Visit enter(boolean isFile) {
    return new Visit(writes.size(), isFile, new HashSet<>());
  }

  /** A script has tested whether a table is empty. */
  void measured(LuaValue table) {
    if (table instanceof LuaTable each && each.next(LuaValue.NIL).isnil(1)) {
      foundEmpty.add(table);
    }
  }

  /**
   * Notes a read.
   *
   * @param compared whether it is compared with another variable, as a cache's key is
   */
  void read(Visit visit, Location slot, boolean tested, boolean compared) {
    boolean missed = !compared && !slot.get().toboolean();
    if (missed || tested) {
      Use use = follow(slot);
      use.missedInStep = missed ? step : use.missedInStep;
      if (tested && use.existed) {
        visit.tested.add(use);
      }
    }
  }

  void write(Location slot, LuaValue value, boolean literal, Supplier<String> place) {
    LuaValue old = slot.get();
    Use use = follow(slot);
    if (Tables.same(old, value)) {
      // As in "x = x or f()". It changes nothing, but shows that the function computes something.
      if (use.existed && !literal) {
        writes.add(new Write(use, true, true));
      }
      return;
    }
    if (use.initial == null) {
      use.initial = old;
      use.place = place.get();
    }
    use.writtenInStep = step;
    boolean missed = use.missedInStep == step && !literal;
    if ((missed || foundEmpty.contains(slot.holder())) && !old.toboolean() && !value.isnil()) {
      use.filledInStep = step;
    } else {
      boolean clears = !value.toboolean() || (literal && Tables.same(value, use.initial));
      if (use.existed) {
        writes.add(new Write(use, !literal && !clears, clears));
      } else {
        use.assigned |= !clears;
      }
    }
  }

  void leave(Visit visit) {
    if (visit.firstWrite >= writes.size() || (visit.tested.isEmpty() && !visit.isFile)) {
      return;
    }
    List<Write> own = writes.subList(visit.firstWrite, writes.size());
    boolean flagged =
        own.stream().anyMatch(each -> !each.isIdle() && visit.tested.contains(each.use));
    boolean computes =
        own.stream().anyMatch(each -> each.computed && !visit.tested.contains(each.use));
    if (visit.isFile || (flagged && computes)) {
      own.forEach(each -> each.use.filledInStep = step);
      own.clear();
    }
  }

  void endStep() {
    writes.forEach(each -> each.use.assigned |= !each.harmless);
    writes.clear();
    foundEmpty.clear();
    step++;
  }
}
