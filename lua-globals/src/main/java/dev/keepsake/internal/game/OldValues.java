package dev.keepsake.internal.game;

import dev.keepsake.internal.lua.ProxyTable;
import dev.keepsake.runtime.LuaText;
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

  OldValues(Map<String, LuaValue> values) {
    this.values = values;
    values.forEach((name, value) -> saved.rawset(LuaText.of(name), value));
  }

  @Override
  protected LuaTable contents() {
    return saved;
  }

  @Override
  protected void read(LuaValue key) {
    read.add(LuaText.toJava(key));
  }

  /** One fixup may leave a value for a later one. */
  @Override
  public void rawset(LuaValue key, LuaValue value) {
    saved.rawset(key, value);
  }

  /** As they were saved. */
  Map<String, LuaValue> saved() {
    return values;
  }

  Set<String> keysRead() {
    return read;
  }
}
