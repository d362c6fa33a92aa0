package dev.keepsake.qa.internal.unsaved;

import dev.keepsake.runtime.LuaText;
import dev.keepsake.spi.GameProbe;
import java.util.Map;
import java.util.Set;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.Tables;
import org.luaj.vm2.UpValue;

/** The globals of an instance as they were before play, beside which its changes are found. */
public final class Baseline {
  final GameProbe probe;
  final TableImage globals;
  private final Object run;
  private final Set<String> variables;

  public Baseline(GameProbe probe) {
    this.probe = probe;
    run = probe.run();
    variables = probe.variables().keySet();
    globals = TableImage.pin(probe.vm().globals());
  }

  /**
   * Whether a slot existed before play, or is a new key of a table that did, and is no variable.
   */
  boolean covers(Location slot) {
    if (slot.holder() == probe.vm().globals()) {
      return !isAccountedFor(slot.key());
    } else if (slot.holder() instanceof LuaTable table) {
      return Tables.isTagged(table) && probe.scriptContents(table) != null;
    }
    return slot.holder() instanceof UpValue local && probe.isDefinition(local);
  }

  /** Whether a global is declared, saved or excluded. */
  boolean isAccountedFor(LuaValue key) {
    String name = LuaText.toJava(key);
    return variables.contains(name) || probe.isExcluded(name);
  }

  /** What is different now. After a reload nothing can be told, since all of it was made anew. */
  public Changes changes() {
    return new Changes(probe.run() == run ? new ChangeFinder(this).run() : Map.of());
  }
}
