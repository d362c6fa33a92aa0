package dev.keepsake;

import dev.keepsake.internal.game.MapKeeper;
import dev.keepsake.internal.game.Parts;
import dev.keepsake.runtime.LuaText;
import java.util.List;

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
    return maps.forget(LuaText.of(name));
  }

  /** {@code KeptMaps}: those that have been put aside. */
  public List<String> names() {
    return maps.all().keySet().stream().map(LuaText::toJava).toList();
  }
}
