package dev.keepsake.internal.game;

import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.internal.definitions.NamePolicy;
import dev.keepsake.internal.lua.ProxyTable;
import dev.keepsake.internal.scripts.ScriptRunner;
import dev.keepsake.runtime.Vm;
import dev.keepsake.spi.Lua;
import dev.keepsake.spi.Steps;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.luaj.vm2.Globals;
import org.luaj.vm2.LuaError;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;

/**
 * Makes a mod's globals, which hide what it may not have. The functions themselves refuse a mod
 * too, in case the game has left one in another table.
 */
record ModGlobals(Parts game) {
  /** By global, what a mod would do with it. */
  static final Map<String, String> WITHHELD = new LinkedHashMap<>();

  /** By library, all that a mod has of it. */
  private static final Map<String, Set<String>> LIBRARIES =
      Map.of(
          "io", Set.of("write", "type"),
          "os", Set.of("clock", "date", "difftime", "time"),
          "debug", Set.of("traceback"),
          "luajava", Set.of(),
          "package", Set.of());

  static {
    Stream.of("SaveGame", "QuickSave", "AutoSave")
        .flatMap(name -> Stream.of(name, name + "Async"))
        .forEach(name -> WITHHELD.put(name, "write a save"));
    Stream.of("LoadGame", "LoadNewest").forEach(name -> WITHHELD.put(name, "load a save"));
    Stream.of("DeleteSave", "ForgetMod")
        .forEach(name -> WITHHELD.put(name, "delete what was saved"));
    Stream.of("dofile", "loadfile", "module").forEach(name -> WITHHELD.put(name, "use " + name));
  }

  LuaTable create(String mod) {
    Globals outer = game.vm().globals();
    NamePolicy policy = game.definitions().policy;
    LuaTable globals = new LuaTable();
    Tables.nest(globals, outer, game.variables().persistable);
    policy.withholdGlobals("Mods" + Steps.to(LuaValue.valueOf(mod)), globals);
    globals.rawset("_G", globals);
    hide(outer, globals);
    for (String name : LIBRARIES.keySet().stream().sorted().toList()) {
      if (outer.rawget(name) instanceof LuaTable library) {
        globals.rawset(name, own(name, partOf(name, library)));
      }
    }
    for (String name : List.of("load", "loadstring")) {
      globals.rawset(
          name, outer.rawget(name).isfunction() ? game.vm().loadFor(mod, globals) : LuaValue.NIL);
    }
    globals.rawset("PersistableGlobals", own("PersistableGlobals", persistable(mod)));
    LuaTable module = own("keepsake", game.loading().optional.copy());
    hide(module, module);
    globals.rawset(
        "require",
        Lua.function(
            "require",
            args -> require(mod, Lua.text(args.arg1(), "A module's name"), globals, module)));
    return globals;
  }

  private LuaTable own(String name, LuaTable table) {
    game.definitions().policy.withhold(name, table);
    return table;
  }

  private static void hide(LuaTable from, LuaTable in) {
    WITHHELD.forEach(
        (name, action) -> {
          if (from.rawget(name).isfunction()) {
            in.rawset(name, refusing(name, action));
          }
        });
  }

  private static LuaValue refusing(String name, String action) {
    return Lua.function(
        name,
        args -> {
          throw Vm.refusalToStranger(action);
        });
  }

  private static LuaTable partOf(String name, LuaTable library) {
    LuaTable part = new LuaTable();
    Tables.forEach(
        library,
        (key, value) -> {
          if (Objects.requireNonNull(LIBRARIES.get(name)).contains(key.tojstring())) {
            // What io.write returns is a file, which the game may have chosen.
            part.rawset(
                key,
                key.tojstring().equals("write") ? Lua.procedure("write", value::invoke) : value);
          } else if (value.isfunction()) {
            part.rawset(key, refusing(key.tojstring(), "use " + name + "." + key));
          } else if (value.istable() || value.isstring()) {
            part.rawset(key, value.istable() ? new LuaTable() : value);
          }
        });
    return part;
  }

  private LuaTable persistable(String mod) {
    LuaTable all = game.variables().persistable;
    return new ProxyTable() {
      @Override
      protected LuaTable contents() {
        LuaTable own = new LuaTable();
        Tables.forEach(
            all,
            (name, saved) -> {
              if (PathSyntax.modOf(name.tojstring()).equals(mod)) {
                own.rawset(LuaValue.valueOf(PathSyntax.withoutMod(name.tojstring())), saved);
              }
            });
        return own;
      }

      @Override
      public void set(LuaValue name, LuaValue saved) {
        all.rawset(
            LuaValue.valueOf(PathSyntax.inMod(mod, Lua.text(name, "A global's name"))), saved);
      }
    };
  }

  /**
   * A mod's own file comes first, then what the game has loaded, and then a copy of a game's
   * script.
   */
  private LuaValue require(String mod, String name, LuaTable globals, LuaTable keepsake) {
    ScriptRunner scripts = game.loading().scripts;
    String module = scripts.moduleFor(mod, name);
    if (module.equals(name) && (LIBRARIES.containsKey(name) || name.equals("_G"))) {
      return globals.rawget(name);
    } else if (name.equals("keepsake")) {
      return keepsake;
    } else if (name.equals("keepsake.data") && !globals.rawget("data").isnil()) {
      return globals.rawget("data");
    }
    LuaValue found = scripts.require(module);
    if (found.isnil()
        && game.vm().globals().rawget("package") instanceof LuaTable library
        && library.get("preload").get(name).isfunction()) {
      found = library.get("preload").get(name).call(LuaValue.valueOf(name));
    }
    if (found.isnil()) {
      throw new LuaError(
          "module '"
              + name
              + "' not found among the scripts of the mod "
              + mod
              + " or of the game");
    }
    return found;
  }
}
