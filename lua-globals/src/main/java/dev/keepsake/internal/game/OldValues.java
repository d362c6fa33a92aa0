package dev.keepsake.internal.game;

import dev.keepsake.internal.lua.Lua;
import dev.keepsake.runtime.LuaText;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** The {@code old} that fixups get. It notes which saved keys they read. */
final class OldValues {
  private final Map<String, LuaValue> saved;
  private final Consumer<String> check;
  private final LuaTable table = new LuaTable();
  private final Set<String> read = new LinkedHashSet<>();

  /**
   * Wraps the saved values.
   *
   * @param check throws for a key whose value needs a name that is gone
   */
  OldValues(Map<String, LuaValue> saved, Consumer<String> check) {
    this.saved = saved;
    this.check = check;
    LuaTable metatable = new LuaTable();
    metatable.rawset(
        LuaValue.INDEX,
        Lua.function(
            "__index",
            args ->
                args.arg(2) instanceof LuaString key ? get(LuaText.toJava(key)) : LuaValue.NIL));
    metatable.rawset("__pairs", Lua.function("__pairs", unused -> iterator()));
    table.setmetatable(metatable);
  }

  private LuaValue get(String key) {
    LuaValue value = saved.get(key);
    if (value == null) {
      return LuaValue.NIL;
    } else if (!read.contains(key)) {
      check.accept(key);
      read.add(key);
    }
    return value;
  }

  private LuaValue iterator() {
    Iterator<String> keys =
        saved.entrySet().stream()
            .filter(e -> !e.getValue().isnil())
            .map(Map.Entry::getKey)
            .iterator();
    return Lua.function(
        "next",
        unused -> {
          if (!keys.hasNext()) {
            return LuaValue.NIL;
          }
          String key = keys.next();
          return LuaValue.varargsOf(LuaText.of(key), get(key));
        });
  }

  LuaTable table() {
    return table;
  }

  Set<String> keysRead() {
    return read;
  }
}
