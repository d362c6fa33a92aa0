package dev.keepsake.internal.definitions;

import dev.keepsake.format.spi.proto.SavedObject;
import dev.keepsake.runtime.References;
import dev.keepsake.spi.Lua;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;
import org.luaj.vm2.Tables;

/**
 * Decides which copies become today's definitions again: those with the same contents, and
 * unchanged ones whose name is now a class or permanent. A save of format 1 holds all plain
 * definitions so.
 *
 * <p>Tables can hold each other in cycles, so it first assumes that every table links, then drops
 * each one that differs and looks again at those that hold it.
 */
public final class Linker {
  private static final class Candidate {
    final HeldTable held;
    final List<Candidate> holders = new ArrayList<>(1);
    boolean changed;

    /** Linked by name, whatever its contents. */
    boolean adopted;

    @Nullable LuaTable today;

    Candidate(HeldTable held) {
      this.held = held;
    }
  }

  private final Resolver resolver;

  private final BiPredicate<LuaValue, LuaValue> alike;
  private final List<Candidate> candidates = new ArrayList<>();
  private final Map<LuaValue, Candidate> byTable = new IdentityHashMap<>();

  /** Two tables that were distinct stay so, even with the same name and contents. */
  private final Set<LuaTable> claimed = Lua.identitySet();

  /**
   * Links the tables.
   *
   * @param alike whether two values in a table count as the same
   */
  public Linker(Resolver resolver, List<HeldTable> tables, BiPredicate<LuaValue, LuaValue> alike) {
    this.alike = alike;
    this.resolver = resolver;

    for (HeldTable held : tables) {
      Candidate candidate = new Candidate(held);
      candidates.add(candidate);
      byTable.put(held.table(), candidate);
    }
    candidates.forEach(this::noteContents);
    spreadChanges();
    candidates.stream()
        .sorted(Comparator.comparing(candidate -> candidate.held.copy()))
        .forEach(this::pairByName);
    pairUnnamed();
    dropDiffering();
  }

  /** What the state should hold in place of {@code value}: often the value itself. */
  public LuaValue replacement(LuaValue value) {
    if (value instanceof LuaTable table && !Tables.isTagged(table)) {
      return value;
    }
    Candidate candidate = byTable.get(value);
    LuaValue today = candidate == null ? null : candidate.today;
    return today == null ? value : today;
  }

  /** Whether {@link #replacement} changes anything. */
  public boolean replacesAny() {
    return candidates.stream().anyMatch(each -> each.today != null);
  }

  /** The tables that are not linked. */
  public List<HeldTable> copies() {
    return candidates.stream().filter(each -> each.today == null).map(each -> each.held).toList();
  }

  private void noteContents(Candidate holder) {
    Tables.tag(holder.held.table());
    References.forEach(
        holder.held.table(),
        Moment.NOW,
        (kind, key, field, target) -> {
          Candidate held = byTable.get(target);
          if (held != null) {
            held.holders.add(holder);
          }
        });
  }

  /** A table has changed if one inside it has: today's would not hold that change. */
  private void spreadChanges() {
    Deque<Candidate> queue = new ArrayDeque<>();
    candidates.stream().filter(each -> each.held.changed()).forEach(queue::add);
    while (!queue.isEmpty()) {
      Candidate candidate = queue.remove();
      if (!candidate.changed) {
        candidate.changed = true;
        queue.addAll(candidate.holders);
      }
    }
  }

  private void pairByName(Candidate candidate) {
    Resolver.Match match = resolver.match(candidate.held.paths());
    if (match == null || match.definition().template) {
      return;
    }
    LuaTable today = match.definition().value.checktable();
    candidate.adopted =
        match.certain() && match.definition().role() != SavedObject.Role.DATA && !candidate.changed;
    if (claimed.add(today) || candidate.adopted) {
      candidate.today = today;
    }
  }

  /** A table with no path is looked for under the same key of the table that holds it. */
  private void pairUnnamed() {
    Deque<Candidate> queue = new ArrayDeque<>(candidates);
    while (!queue.isEmpty()) {
      Candidate holder = queue.remove();
      LuaTable today = holder.today;
      LuaTable table = holder.held.table();
      if (today != null) {
        pair(table.getmetatable(), today.getmetatable(), queue);
        Tables.forEach(table, (key, value) -> pair(value, today.rawget(replacement(key)), queue));
      }
    }
  }

  private void pair(@Nullable LuaValue held, @Nullable LuaValue found, Deque<Candidate> queue) {
    Candidate candidate = held instanceof LuaTable ? byTable.get(held) : null;
    if (candidate != null
        && candidate.today == null
        && candidate.held.paths().isEmpty()
        && found instanceof LuaTable today
        && resolver.today().find(today) != null
        && claimed.add(today)) {
      candidate.today = today;
      queue.add(candidate);
    }
  }

  private void dropDiffering() {
    Deque<Candidate> dropped = new ArrayDeque<>();
    for (Candidate candidate : candidates) {
      if (candidate.today != null
          && !candidate.adopted
          && !same(candidate.held.table(), candidate.today)) {
        dropped.add(candidate);
      }
    }
    while (!dropped.isEmpty()) {
      Candidate candidate = dropped.remove();
      if (candidate.today != null && !candidate.adopted) {
        candidate.today = null;
        dropped.addAll(candidate.holders);
      }
    }
  }

  private boolean same(LuaTable held, LuaTable today) {
    LuaValue metatable = held.getmetatable();
    if ((metatable == null ? null : replacement(metatable)) != today.getmetatable()
        || held.keyCount() != today.keyCount()) {
      return false;
    }
    for (LuaValue key : held.keys()) {
      if (!alike.test(replacement(held.rawget(key)), today.rawget(replacement(key)))) {
        return false;
      }
    }
    return true;
  }
}
