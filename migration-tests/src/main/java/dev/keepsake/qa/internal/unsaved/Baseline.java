package dev.keepsake.qa.internal.unsaved;

import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.runtime.LuaText;
import dev.keepsake.runtime.References;
import dev.keepsake.spi.GameProbe;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.Tables;
import org.luaj.vm2.UpValue;

/** The globals, definitions and kept locals of an instance, as they were before play. */
public final class Baseline {
  /** A local, and the first function that keeps it. */
  record Local(String id, String name, LuaValue keeper, LuaValue value) {}

  final GameProbe probe;
  private final List<LuaValue> definitions;
  private final Set<String> variables;
  final TableImage globals;
  final Map<UpValue, Local> locals = new LinkedHashMap<>();
  private final Map<LuaValue, Integer> numbers = new IdentityHashMap<>();

  public Baseline(GameProbe probe) {
    this.probe = probe;
    definitions = probe.definitions();
    variables = probe.variables().keySet();
    globals = TableImage.pin(probe.vm().globals());
    for (LuaValue definition : definitions) {
      numbers.put(definition, numbers.size());
      noteLocals(definition);
    }
    probe.handlers().values().forEach(handlers -> handlers.forEach(this::noteLocals));
  }

  private void noteLocals(LuaValue function) {
    References.forEachLocal(
        function,
        (name, local) ->
            locals.putIfAbsent(
                local,
                new Local("local " + locals.size(), name.tojstring(), function, local.getValue())));
  }

  String idOf(LuaValue definition) {
    return "definition " + numbers.get(definition);
  }

  /** Whether a global that {@code PersistableGlobals} keeps out leads to this definition. */
  boolean isExcluded(LuaValue definition) {
    List<String> paths = probe.pathsOf(definition);
    return paths != null
        && paths.stream()
            .anyMatch(path -> probe.isExcluded(path.substring(0, PathSyntax.end(path, 0))));
  }

  /**
   * Whether a slot existed before play, or is a new key of a table that did, and is no variable.
   */
  boolean covers(Location slot) {
    if (slot.holder() == probe.vm().globals()) {
      return !isAccountedFor(slot.key());
    } else if (slot.holder() instanceof LuaTable table) {
      return Tables.isTagged(table) && numbers.containsKey(table);
    }
    return slot.holder() instanceof UpValue local && locals.containsKey(local);
  }

  /** Whether a global is declared, saved or excluded. */
  boolean isAccountedFor(LuaValue key) {
    String name = LuaText.toJava(key);
    return variables.contains(name) || probe.isExcluded(name);
  }

  /** What is different now. After a reload nothing can be told, since all of it was made anew. */
  public Changes changes() {
    return new Changes(
        probe.definitions() == definitions ? new ChangeFinder(this).run() : Map.of());
  }
}
