package dev.keepsake;

import dev.keepsake.internal.game.MapKeeper;
import dev.keepsake.internal.game.Parts;
import java.util.List;
import org.luaj.vm2.LuaValue;

/** The maps that the player can come back to. Each method is the counterpart of a Lua function. */
public final class KeptMaps {
  private final MapKeeper maps;

  KeptMaps(Parts game) {
    this.maps = game.variables().maps;
  }

  /** {@code KeepMap}: when the running map ends, its variables and threads are put aside. */
  public void keep() {
    maps.keep();
  }

  /**
   * {@code ForgetMap}: drops a kept map, so that it starts afresh. Returns whether the map was
   * kept, or is running and was to be.
   */
  public boolean forget(String name) {
    return maps.forget(LuaValue.valueOf(name));
  }

  /** {@code KeptMaps}: those that have been put aside. */
  public List<String> names() {
    return maps.all().keySet().stream().map(LuaValue::tojstring).toList();
  }
}
