package dev.keepsake.internal.game;

import dev.keepsake.runtime.References;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.Tables;

/**
 * The globals as the scripts left them. A saved plain global goes back to this when a save lacks
 * it, however much a menu or a game has changed it since.
 */
final class ScriptValues {
  static final ScriptValues NONE = new ScriptValues();

  private final LuaTable globals = new LuaTable();
  private final Map<LuaTable, TableImage> contents = new IdentityHashMap<>();
  private final Set<String> plainGlobals = new LinkedHashSet<>();

  private ScriptValues() {}

  /**
   * Takes the values once the scripts have run. One that is the same as before a reload was not set
   * again, as with {@code Stats = Stats or {}}, and keeps what {@code earlier} has for it
   */
  ScriptValues(LuaTable current, Variables variables, ScriptValues earlier) {
    Map<String, LuaValue> before = variables.beforeReload;
    Tables.forEach(current, globals::rawset);
    plainGlobals.addAll(variables.plainGlobals());
    plainGlobals.forEach(name -> globals.rawset(LuaValue.valueOf(name), variables.get(name)));
    before.keySet().stream().filter(earlier.plainGlobals::contains).forEach(plainGlobals::add);
    for (String name : plainGlobals) {
      boolean untouched = before.containsKey(name) && Tables.same(before.get(name), get(name));
      if (untouched) {
        globals.rawset(LuaValue.valueOf(name), earlier.get(name));
      }
      pinAll(get(name), untouched ? earlier : NONE);
    }
  }

  private void pinAll(LuaValue start, ScriptValues earlier) {
    Deque<LuaValue> queue = new ArrayDeque<>(List.of(start));
    while (!queue.isEmpty()) {
      if (queue.remove() instanceof LuaTable table && !contents.containsKey(table)) {
        TableImage image = earlier.contents(table);
        contents.put(table, image);
        References.forEach(
            image,
            (kind, key, field, target) -> {
              if (kind != References.Kind.METATABLE) {
                queue.add(target);
              }
            });
      }
    }
  }

  LuaValue get(String name) {
    return globals.rawget(LuaValue.valueOf(name));
  }

  /** A table below a saved plain global as the scripts left it, or any other as it is now. */
  TableImage contents(LuaTable table) {
    TableImage image = contents.get(table);
    return image == null ? TableImage.pin(table) : image;
  }
}
