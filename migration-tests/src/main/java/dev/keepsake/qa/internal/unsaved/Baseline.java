package dev.keepsake.qa.internal.unsaved;

import dev.keepsake.internal.definitions.Definition;
import dev.keepsake.internal.definitions.DefinitionIndex;
import dev.keepsake.internal.game.Engine;
import dev.keepsake.internal.game.Variables;
import dev.keepsake.runtime.LuaText;
import dev.keepsake.spi.Steps;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaClosure;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.Tables;
import org.luaj.vm2.UpValue;

/** The globals, definitions and kept locals of an instance, as they were before play. */
public final class Baseline {
  /** A local, and the first function that keeps it. */
  record Local(String id, String name, LuaClosure keeper, LuaValue value) {}

  final Engine engine;
  final DefinitionIndex index;
  final TableImage globals;
  final Map<UpValue, Local> locals = new LinkedHashMap<>();
  private final Map<Definition, Integer> numbers = new IdentityHashMap<>();

  public Baseline(Engine engine) {
    this.engine = engine;
    index = engine.loading.index();
    globals = TableImage.pin(engine.globals);
    for (Definition definition : index.all()) {
      numbers.put(definition, numbers.size());
      noteLocals(definition.value());
    }
    engine.program().handlers.values().forEach(handlers -> handlers.forEach(this::noteLocals));
  }

  private void noteLocals(LuaValue function) {
    if (function instanceof LuaClosure closure) {
      for (int i = 0; i < closure.upValues.length; i++) {
        UpValue local = closure.upValues[i];
        if (local != null && !locals.containsKey(local)) {
          locals.put(
              local,
              new Local(
                  "local " + locals.size(),
                  String.valueOf(closure.p.upvalues[i].name),
                  closure,
                  local.getValue()));
        }
      }
    }
  }

  String idOf(Definition definition) {
    return "definition " + numbers.get(definition);
  }

  /** Whether a global that {@code PersistableGlobals} keeps out leads to this definition. */
  boolean isExcluded(@Nullable Definition definition) {
    return definition != null
        && index.paths(definition).stream()
            .anyMatch(path -> engine.variables.isExcluded(path.substring(0, Steps.end(path, 0))));
  }

  /**
   * Whether a slot existed before play, or is a new key of a table that did, and is no variable.
   */
  boolean covers(Location slot) {
    if (slot.holder() == engine.globals) {
      return !isAccountedFor(slot.key());
    } else if (slot.holder() instanceof LuaTable table) {
      return Tables.isTagged(table) && index.find(table) != null;
    }
    return slot.holder() instanceof UpValue local && locals.containsKey(local);
  }

  /** Whether a global is declared, saved or excluded. */
  boolean isAccountedFor(LuaValue key) {
    String name = LuaText.toJava(key);
    return name.equals(Variables.GAME)
        || engine.program().variables.find(name) != null
        || engine.variables.isPersistable(name)
        || engine.variables.isExcluded(name);
  }

  /** What is different now. After a reload nothing can be told, since all of it was made anew. */
  public Changes changes() {
    return new Changes(engine.loading.index() == index ? new ChangeFinder(this).run() : Map.of());
  }
}
