package dev.keepsake.internal.game;

import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.internal.lua.ProxyTable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** The {@code old} that fixups get. It notes which saved keys they read. */
final class OldValues extends ProxyTable {
  private final LuaTable saved = new LuaTable();

  private final Set<String> read = new LinkedHashSet<>();

  private final Map<String, LuaValue> values;
  private final Map<String, OldValues> ofMods = new HashMap<>();

  OldValues(Map<String, LuaValue> values) {
    this.values = values;
    values.forEach((name, value) -> saved.rawset(LuaValue.valueOf(name), value));
  }

  @Override
  protected LuaTable contents() {
    return saved;
  }

  @Override
  protected void read(LuaValue key) {
    read.add(key.tojstring());
  }

  /** One fixup may leave a value for a later one. */
  @Override
  public void rawset(LuaValue key, LuaValue value) {
    saved.rawset(key, value);
  }

  /** What a mod's fixups get: its own values, by the names that it knows them by. */
  OldValues seenBy(String mod) {
    return mod.isEmpty() ? this : ofMods.computeIfAbsent(mod, this::partOf);
  }

  private OldValues partOf(String mod) {
    Map<String, LuaValue> own = new LinkedHashMap<>();
    values.keySet().stream()
        .filter(name -> PathSyntax.modOf(name).equals(mod))
        .forEach(
            name -> own.put(PathSyntax.withoutMod(name), saved.rawget(LuaValue.valueOf(name))));
    return new OldValues(own);
  }

  /** As they were saved. */
  Map<String, LuaValue> saved() {
    return values;
  }

  Set<String> keysRead() {
    Set<String> all = new LinkedHashSet<>(read);
    ofMods.forEach((mod, part) -> part.read.forEach(name -> all.add(PathSyntax.inMod(mod, name))));
    return all;
  }
}
