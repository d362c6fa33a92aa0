package dev.keepsake.internal.values;

import dev.keepsake.KeepsakeException;
import dev.keepsake.internal.game.ExtensionHost;
import dev.keepsake.spi.Lua;
import dev.keepsake.spi.Steps;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** A table of functions that scripts find under a global name, such as {@code values}. */
public final class Api {
  private final LuaTable table = new LuaTable();
  private final ExtensionHost host;
  private final String name;

  public Api(ExtensionHost host, String name) {
    this.host = host;
    this.name = name;
    host.withhold(name, table);
  }

  /**
   * Makes the table. It takes the global only if the game has none of that name, and {@code
   * require("keepsake.NAME")} gives it whatever becomes of the global.
   */
  public static Api global(ExtensionHost host, String name) {
    Api api = new Api(host, name);
    if (host.vm().globals().rawget(name).isnil()) {
      host.vm().globals().rawset(name, api.table);
    }
    if (host.vm().globals().rawget("package") instanceof LuaTable library
        && library.rawget("preload") instanceof LuaTable preload) {
      preload.rawset("keepsake." + name, Lua.function("loader", unused -> api.table));
    }
    return api;
  }

  public LuaTable table() {
    return table;
  }

  /** Adds a table within this one, and returns it. */
  Api part(String key) {
    Api part = new Api(host, name + "." + key);
    table.rawset(key, part.table);
    return part;
  }

  public Api function(String key, Function<Varargs, Varargs> body) {
    return add(key, Lua.function(key, body));
  }

  public Api procedure(String key, Consumer<Varargs> body) {
    return add(key, Lua.procedure(key, body));
  }

  Api add(String key, LuaValue function) {
    table.rawset(key, function);
    return this;
  }

  /** Refuses any key of a table but these, since a misspelt one would be ignored in silence. */
  public static void onlyKeys(LuaTable table, String what, List<String> known) {
    for (LuaValue key : table.keys()) {
      if (!known.contains(key.tojstring())) {
        throw new KeepsakeException(
            "%s has the unknown key %s.\nThe keys are %s."
                .formatted(what, Steps.literal(key), String.join(", ", known)));
      }
    }
  }
}
