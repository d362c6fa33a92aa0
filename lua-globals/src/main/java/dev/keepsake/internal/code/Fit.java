package dev.keepsake.internal.code;

import dev.keepsake.format.spi.proto.Code;
import dev.keepsake.runtime.spi.Outline;
import dev.keepsake.runtime.spi.Site;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/**
 * How a saved wait stands to a version of its function.
 *
 * @param site where it resumes, or null if it does not fit
 * @param problem why not, as a clause
 * @param keys by register, the key of its saved value, or nil for a local that the save lacks
 * @param changes by the hash of an assignment or a call, how many more there are before the wait,
 *     and how many more after
 */
record Fit(
    @Nullable Site site, String problem, List<LuaValue> keys, Map<Long, List<Integer>> changes) {
  private static final String MOVED =
      "an assignment or a call has changed sides of the wait, and would happen twice or never";

  static Fit not(String problem) {
    return new Fit(null, problem, List.of(), Map.of());
  }

  static Fit of(Code code, Outline function) {
    Code.Wait wait = code.getWait();
    List<Site> sites = function.body().sites();
    if (TodaysCode.isUnchanged(code, function)) {
      Site site =
          wait.getOrdinal() >= 0 && wait.getOrdinal() < sites.size()
              ? sites.get(wait.getOrdinal())
              : null;
      if (site != null
          && site.locals().size() == wait.getLocalsCount()
          && site.temporaries() == wait.getTemporaries()) {
        return new Fit(
            site, "", Keys.ofRegisters(wait.getLocalsList(), site.temporaries()), Map.of());
      }
    }
    Keys.require(
        wait.getCluesCount() == Site.Clue.values().length
            && wait.getConstructsCount() == wait.getNestingCount(),
        "a wait is not described in full");
    Fit first = null;
    for (Site.Clue clue : Site.Clue.values()) {
      Site site = candidate(wait, function, clue);
      Fit fit = site == null ? null : check(wait, function, site);
      if (fit != null && (fit.site != null || clue == Site.Clue.LABEL)) {
        return fit;
      }
      first = first == null ? fit : first;
    }
    return first != null ? first : not("the wait is gone, or cannot be told from another");
  }

  private static @Nullable Site with(Code.Wait wait, Outline function, Site.Clue clue) {
    long wanted = wait.getClues(clue.number());
    return wanted == 0
        ? null
        : function.body().sites().stream()
            .filter(site -> site.clue(clue) == wanted)
            .findFirst()
            .orElse(null);
  }

  private static @Nullable Site candidate(Code.Wait wait, Outline function, Site.Clue clue) {
    Site site = with(wait, function, clue);
    if (site == null || clue.compareTo(Site.Clue.PREVIOUS) < 0) {
      return site;
    }
    Site afterPrevious = with(wait, function, Site.Clue.PREVIOUS);
    Site beforeNext = with(wait, function, Site.Clue.NEXT);
    boolean disputed =
        afterPrevious != null
            && beforeNext != null
            && afterPrevious.pc() != beforeNext.pc()
            && (afterPrevious.call() == wait.getCall()) == (beforeNext.call() == wait.getCall());
    boolean isAnother =
        site.call() != wait.getCall() && isUnclaimed(wait.getCall(), wait, function);
    return disputed || isAnother || !isUnclaimed(site.call(), wait, function) ? null : site;
  }

  /** Whether the function makes a call more often than it did outside the saved wait. */
  private static boolean isUnclaimed(long call, Code.Wait wait, Outline function) {
    return function.body().sites().stream().filter(each -> each.call() == call).count()
        > Collections.frequency(wait.getBeforeList(), call)
            + Collections.frequency(wait.getAfterList(), call);
  }

  private static Fit check(Code.Wait wait, Outline function, Site site) {
    if (!isNestedAlike(wait, function, site)) {
      return not(
          "the wait has moved into or out of a loop or a branch, or its loop has a new iterator");
    } else if (site.callee().endsWith("WaitMsg()")
        && !site.strings().equals(wait.getStringsList())) {
      return not("it now waits for another message");
    } else if (site.temporaries() != wait.getTemporaries()
        || (site.temporaries() > 0 && site.shape() != wait.getShape())
        || (site.shape() != wait.getShape() && site.callee().startsWith("metamethod "))) {
      return not("the statement that it is in the middle of has changed");
    }
    List<LuaValue> keys = new ArrayList<>();
    for (Site.Local local : site.locals()) {
      boolean saved = wait.getLocalsList().contains(local.name());
      if (!saved && local.needed()) {
        return lacking(local.name());
      }
      keys.add(saved ? LuaValue.valueOf(local.name()) : LuaValue.NIL);
    }
    keys.addAll(Keys.ofRegisters(List.of(), site.temporaries()));
    Map<Long, List<Integer>> changes = new HashMap<>();
    wait.getBeforeList().forEach(each -> changes.merge(each, List.of(-1, 0), Fit::sum));
    wait.getAfterList().forEach(each -> changes.merge(each, List.of(0, -1), Fit::sum));
    Descriptions.effects(function, site, true)
        .forEach(each -> changes.merge(each, List.of(1, 0), Fit::sum));
    Descriptions.effects(function, site, false)
        .forEach(each -> changes.merge(each, List.of(0, 1), Fit::sum));
    changes.values().removeIf(List.of(0, 0)::equals);
    return anyMoved(changes) ? not(MOVED) : new Fit(site, "", keys, changes);
  }

  static Fit lacking(String local) {
    return not("it needs the local " + Keys.sourceName(local) + ", which the save lacks");
  }

  /** A header may have been edited, but the wait must not have gone to another loop or branch. */
  private static boolean isNestedAlike(Code.Wait wait, Outline function, Site site) {
    List<Long> then = wait.getHeadersList();
    List<Long> now = function.body().headers();
    return site.nesting().size() == wait.getNestingCount()
        && IntStream.range(0, wait.getNestingCount())
            .allMatch(
                i -> {
                  Site.Nest nest = site.nesting().get(i);
                  long before = wait.getNesting(i);
                  boolean edited =
                      nest.construct() != Site.Construct.ITERATE
                          && Collections.frequency(now, before)
                              < Collections.frequency(then, before)
                          && Collections.frequency(now, nest.hash())
                              > Collections.frequency(then, nest.hash());
                  return nest.construct().number() == wait.getConstructs(i)
                      && (nest.hash() == before || edited);
                });
  }

  private static List<Integer> sum(List<Integer> a, List<Integer> b) {
    return List.of(a.get(0) + b.get(0), a.get(1) + b.get(1));
  }

  private static boolean anyMoved(Map<Long, List<Integer>> changes) {
    return changes.values().stream()
        .anyMatch(each -> Integer.signum(each.get(0)) * Integer.signum(each.get(1)) < 0);
  }

  /** Why the calls of one coroutine, each of which fits, do not fit together; or "". */
  static String problemOfAll(List<Fit> calls) {
    Map<Long, List<Integer>> changes = new HashMap<>();
    calls.forEach(
        call -> call.changes.forEach((effect, change) -> changes.merge(effect, change, Fit::sum)));
    return anyMoved(changes) ? MOVED : "";
  }

  /**
   * Whether it has gained statements on both sides, or lost them, as a lock and its release would.
   */
  boolean changedOnBothSides() {
    int before = changes.values().stream().mapToInt(each -> each.get(0)).sum();
    int after = changes.values().stream().mapToInt(each -> each.get(1)).sum();
    return Integer.signum(before) * Integer.signum(after) > 0;
  }
}
