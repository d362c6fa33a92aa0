package dev.keepsake.internal.definitions;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;
import org.luaj.vm2.TableImage;

/** A function, table or userdata that the scripts made while loading. */
public final class Definition {
  final LuaValue value;

  /** A table's contents when loading ended. */
  final @Nullable TableImage baseline;

  /** By step, the definitions that this one held when loading ended. */
  final Map<String, Edge> edges = new LinkedHashMap<>(0);

  /** Definitions that this one holds where no step reaches, such as under a table as key. */
  final List<Definition> unnamed = new ArrayList<>(0);

  /** The best few last steps that lead here, the best first. */
  final List<Route> routes = new ArrayList<>(1);

  boolean permanent;
  boolean isClass;

  /** Whether it has functions, and is another definition's {@code __index}. */
  boolean lendsMethods;

  /** For a table that could pass for a class, itself and the tables of data below it. */
  List<Definition> methodTableParts = List.of();

  /** Only part of a variable's initial value, which is copied for play. */
  boolean template = true;

  /** Play had changed the table before a reload that it outlived. */
  boolean changedEarlier;

  /** A reload clears no globals, so this may be here only because nothing took its place. */
  boolean leftover;

  /** Worked out on first use, which may be on a saving thread. */
  volatile @Nullable List<String> paths;

  /** Likewise, and 0 until then. Threads that race to set it agree on its value. */
  int nameHash;

  Definition(LuaValue value, @Nullable TableImage baseline) {
    this.value = value;
    this.baseline = baseline;
  }

  public LuaValue value() {
    return value;
  }

  /** For a table, its contents as the scripts left them. */
  public @Nullable TableImage baseline() {
    return baseline;
  }

  /** Whether a path reaches it that a patch cannot shift by reordering a list. */
  public boolean hasName() {
    return !routes.isEmpty() && routes.get(0).isStable();
  }

  /** Whether a save holds its name, as opposed to its contents or nothing. */
  public boolean isSavedByName(Moment moment) {
    return isSharedByGames() || (lendsMethods && !template && hasName() && isMethodTable(moment));
  }

  /** Whether it is saved by name whatever play does to it. */
  public boolean isSharedByGames() {
    return hasName() && (!(value instanceof LuaTable) || (!template && (permanent || isClass)));
  }

  /**
   * Whether it counts as a class where it is an {@code __index}. It is no metatable, so once play
   * has changed it, it is state like any other table.
   */
  public boolean isMethodTable(Moment moment) {
    for (Definition part : methodTableParts) {
      if (part.isChanged(moment)) {
        return false;
      }
    }
    return !methodTableParts.isEmpty();
  }

  public boolean isTemplate() {
    return template;
  }

  /** Whether play has changed this table's own entries or metatable. */
  public boolean isChanged(Moment moment) {
    return changedEarlier || (baseline != null && !baseline.isCurrentAt(moment));
  }
}
