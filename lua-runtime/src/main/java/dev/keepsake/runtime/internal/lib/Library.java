package dev.keepsake.runtime.internal.lib;

import static org.luaj.vm2.LuaValue.NIL;

import org.luaj.vm2.Builtin;
import org.luaj.vm2.Globals;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** One library table, whose functions are being replaced. */
record Library(LuaValue table) {
  /** Finds a library among the globals or the loaded modules. A missing one takes no changes. */
  static Library named(Globals globals, String name) {
    LuaValue table = globals.rawget(name);
    if (!table.istable()
        && globals.rawget("package") instanceof LuaTable modules
        && modules.rawget("loaded") instanceof LuaTable loaded) {
      table = loaded.rawget(name);
    }
    return new Library(table.istable() ? table : NIL);
  }

  /** Whether the library has LuaJ's function under this name, and not the game's or none. */
  boolean isStock(String name) {
    return table.istable() && isStock(table.rawget(name));
  }

  static boolean isStock(LuaValue function) {
    return function.isfunction()
        && function.getClass().getName().startsWith("org.luaj.vm2.lib.")
        && !function.getClass().getName().startsWith("org.luaj.vm2.lib.jse.Java");
  }

  /** Replaces the function if it is LuaJ's. */
  void replace(String name, Builtin.Body body) {
    if (isStock(name)) {
      table.rawset(name, new Builtin(name, body));
    }
  }
}
