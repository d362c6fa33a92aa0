package dev.keepsake.internal.game;

import dev.keepsake.internal.lua.ProxyTable;
import dev.keepsake.runtime.LuaText;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** The {@code old} that fixups get. It notes which saved keys they read. */
final class OldValues extends ProxyTable {
  private final LuaTable saved = new LuaTable();
  private final Consumer<String> check;
  private final Set<String> read = new LinkedHashSet<>();

  /**
   * Wraps the saved values.
   *
   * @param check throws for a key whose value needs a name that is gone
   */
  OldValues(Map<String, LuaValue> values, Consumer<String> check) {
    values.forEach((name, value) -> saved.rawset(LuaText.of(name), value));
    this.check = check;
  }

  @Override
  protected LuaTable contents() {
    return saved;
  }

  @Override
  protected void read(LuaValue key) {
    String name = LuaText.toJava(key);
    if (!read.contains(name)) {
      check.accept(name);
      read.add(name);
    }
  }

  /** One fixup may leave a value for a later one. */
  @Override
  public void rawset(LuaValue key, LuaValue value) {
    saved.rawset(key, value);
  }

  Set<String> keysRead() {
    return read;
  }
}
