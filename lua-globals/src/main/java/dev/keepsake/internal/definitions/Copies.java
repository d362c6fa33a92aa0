package dev.keepsake.internal.definitions;

import dev.keepsake.format.text.PathSyntax;
import java.util.Collection;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.Moment;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.Tables;

/** The definitions that came back as copies. They keep their paths, for a later patch to link. */
public final class Copies {
  public static final Copies NONE = new Copies(List.of());

  private record Copy(HeldTable held, TableImage baseline) {}

  private final Map<LuaTable, Copy> copies = new IdentityHashMap<>();
  private final List<HeldTable> inOrder;

  /** Takes the tables' present contents as those that play has not changed further. */
  public Copies(Collection<HeldTable> tables) {
    inOrder = List.copyOf(tables);
    for (HeldTable held : tables) {
      Tables.tag(held.table());
      copies.put(held.table(), new Copy(held, TableImage.pin(held.table())));
    }
  }

  private Copies(List<HeldTable> kept, Map<LuaTable, Copy> known) {
    inOrder = List.copyOf(kept);
    kept.forEach(held -> copies.put(held.table(), known.get(held.table())));
  }

  /** Adds more copies. Each keeps the contents against which play's changes to it are found. */
  public Copies plus(Copies more) {
    Map<LuaTable, Copy> known = new IdentityHashMap<>(more.copies);
    known.putAll(copies);
    return new Copies(Stream.concat(inOrder.stream(), more.inOrder.stream()).toList(), known);
  }

  /** Lets go of all but these. */
  public Copies only(List<HeldTable> kept) {
    return new Copies(kept, copies);
  }

  public boolean contains(LuaTable table) {
    return copies.containsKey(table);
  }

  public List<HeldTable> all() {
    return inOrder;
  }

  /** Describes a table that is a copy, as it stands at that moment. Returns null for any other. */
  public @Nullable HeldTable find(LuaTable table, Moment moment) {
    Copy copy = copies.get(table);
    if (copy == null) {
      return null;
    }
    boolean changed = copy.held.changed() || !copy.baseline.isCurrentAt(moment);
    return new HeldTable(table, copy.held.paths(), changed, true);
  }

  /** For a report, the names of the copies that have one which is not below another's. */
  List<String> names() {
    Set<String> names = new HashSet<>();
    inOrder.forEach(held -> names.addAll(held.paths()));
    return inOrder.stream()
        .filter(held -> !held.paths().isEmpty() && !isBelow(held.paths().get(0), names))
        .map(held -> PathSyntax.display(held.paths()))
        .distinct()
        .toList();
  }

  static boolean isBelow(String path, Set<String> names) {
    int end = 0;
    for (int steps = 0;
        steps <= Route.MAX_STEPS && end < path.length();
        steps++, end = PathSyntax.end(path, end)) {
      if (end > 0 && names.contains(path.substring(0, end))) {
        return true;
      }
    }
    return false;
  }
}
