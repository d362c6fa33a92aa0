package dev.keepsake.runtime.internal.lib;

import static org.luaj.vm2.LuaValue.NIL;

import java.lang.reflect.Field;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.Builtin;
import org.luaj.vm2.Globals;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.StockClasses;
import org.luaj.vm2.lib.IoLib;
import org.luaj.vm2.lib.OsLib;

/** One library table, whose functions are being replaced or added. */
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

  private static boolean isStock(LuaValue function) {
    return StockClasses.isFunction(function) && !hasCustomOwner(function);
  }

  /** LuaJ's functions call back into their library object, which a game may have subclassed. */
  private static boolean hasCustomOwner(LuaValue function) {
    for (Field field : function.getClass().getDeclaredFields()) {
      if (field.getType() == OsLib.class || field.getType() == IoLib.class) {
        try {
          field.setAccessible(true);
          return !StockClasses.isSystemLibrary(field.get(function));
        } catch (IllegalAccessException e) {
          throw new LinkageError(e.getMessage(), e);
        }
      }
    }
    return false;
  }

  /** Whether the library is there, and holds nothing but LuaJ's functions. */
  boolean isAllStock() {
    return table instanceof LuaTable functions
        && Arrays.stream(functions.keys()).allMatch(key -> isStock(functions.rawget(key)));
  }

  void add(String name, Builtin.Body body) {
    table.set(name, new Builtin(name, body));
  }

  /** Replaces the function if it is LuaJ's. */
  void replace(String name, Builtin.Body body) {
    replace(name, body, null);
  }

  void replace(String name, Builtin.Body body, Builtin.@Nullable Shortcut shortcut) {
    if (table.istable() && isStock(table.rawget(name))) {
      table.rawset(name, new Builtin(name, body, shortcut));
    }
  }
}
