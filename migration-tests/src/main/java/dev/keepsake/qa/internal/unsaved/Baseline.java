package dev.keepsake.qa.internal.unsaved;

import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.qa.internal.play.Instance;
import dev.keepsake.spi.GameProbe;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.Tables;
import org.luaj.vm2.UpValue;

/**
 * The globals of an instance and its mods as they were before play, beside which its changes are
 * found.
 */
public final class Baseline {
  /** The game's globals, for which {@code mod} is empty, or a mod's. */
  record Scope(String mod, LuaTable now, TableImage then) {}

  final GameProbe probe;
  final List<Scope> scopes = new ArrayList<>();
  private final Object run;
  private final Set<String> variables;

  public Baseline(Instance game) {
    probe = game.probe;
    run = probe.run();
    variables = probe.variables().keySet();
    scopes.add(new Scope("", probe.vm().globals(), game.atStart(probe.vm().globals())));
    probe
        .mods()
        .forEach(
            mod -> scopes.add(new Scope(mod.id(), mod.globals(), game.atStart(mod.globals()))));
  }

  /**
   * Whether a slot existed before play, or is a new key of a table that did, and is no variable.
   */
  boolean covers(Location slot) {
    for (Scope scope : scopes) {
      if (slot.holder() == scope.now) {
        return !isAccountedFor(scope, slot.key());
      }
    }
    if (slot.holder() instanceof LuaTable table) {
      return Tables.isTagged(table) && probe.scriptContents(table) != null;
    }
    return slot.holder() instanceof UpValue local && probe.isDefinition(local);
  }

  /** Whether a global is declared, saved or excluded. */
  boolean isAccountedFor(Scope scope, LuaValue key) {
    String name = PathSyntax.inMod(scope.mod, key.tojstring());
    return variables.contains(name)
        || probe.isExcluded(name)
        || probe.variableAt(scope.now, key.tojstring()) != null;
  }

  /** What is different now. After a reload nothing can be told, since all of it was made anew. */
  public Changes changes() {
    return new Changes(probe.run() == run ? new ChangeFinder(this).run() : Map.of());
  }
}
