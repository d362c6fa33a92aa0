package dev.keepsake.internal.codec;

import dev.keepsake.internal.definitions.Definition;
import dev.keepsake.internal.definitions.DefinitionIndex;
import dev.keepsake.internal.definitions.HeldTable;
import dev.keepsake.internal.definitions.Linker;
import dev.keepsake.internal.definitions.Resolver;
import dev.keepsake.runtime.References;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;

/** The definitions that some live variables hold, found as a save would find them. */
public final class HeldDefinitions {
  /**
   * What {@link #relink} did.
   *
   * @param replacement what a variable should hold in place of its value
   * @param gone the old definitions that today's scripts lack, which the state still holds
   */
  public record Relinked(
      UnaryOperator<LuaValue> replacement, List<HeldTable> copies, Map<LuaValue, Missing> gone) {}

  private final SaveScope scope;
  private final Marker marked;

  public HeldDefinitions(Map<String, LuaValue> variables, SaveScope scope) {
    this.scope = scope;
    this.marked = Marker.mark(Snapshot.root(variables), scope, true);
    marked.close(); // Only the live tables are used.
  }

  /** The definitions, and copies of definitions, that are held by their contents. */
  public List<HeldTable> tables() {
    return marked.targets.held.stream()
        .map(
            held ->
                new HeldTable(
                    marked.tables.get(held.number()).table(),
                    held.paths(scope.index()),
                    held.changed(),
                    held.definition() == null))
        .toList();
  }

  /** Points the state's tables, in place, at the definitions of scripts that have run again. */
  public Relinked relink(DefinitionIndex today) {

    List<Targets.Named> named = new ArrayList<>();
    for (Targets.Target target : marked.targets.objects) {
      if (target instanceof Targets.Named each) {
        named.add(each);
      }
    }

    Resolver resolver = new Resolver(today, marked.targets.otherNames());

    Map<LuaValue, LuaValue> renamed = new IdentityHashMap<>();
    Map<LuaValue, Missing> gone = new IdentityHashMap<>();
    for (Targets.Named each : named) {
      LuaValue old = each.definition().value();
      List<String> paths = scope.index().paths(each.definition());
      Definition now = resolver.resolve(paths, old.type());
      if (now != null) {
        renamed.put(old, now.value());
        if (each.selfIndex()) {
          selfIndex(now.value().checktable());
        }
      } else if (!today.isSavedByName(old, Moment.NOW)) {
        gone.put(old, Missing.definition(paths, old.type()));
      }
    }

    Linker linker = new Linker(resolver, tables(), renamed, scope.codecs()::alike);
    for (int number = 1; number < marked.tables.count(); number++) {
      LuaTable table = marked.tables.get(number).table();
      if (linker.replacement(table) == table) {
        References.replace(table, linker::replacement);
      }
    }
    return new Relinked(linker::replacement, linker.copies(), gone);
  }

  /** Makes a class its own {@code __index}, as play had, unless the scripts have given it one. */
  public static void selfIndex(LuaTable type) {
    if (type.rawget(LuaValue.INDEX).isnil()) {
      type.rawset(LuaValue.INDEX, type);
    }
  }
}
