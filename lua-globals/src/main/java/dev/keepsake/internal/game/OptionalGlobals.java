package dev.keepsake.internal.game;

import dev.keepsake.internal.definitions.NamePolicy;
import dev.keepsake.runtime.Bytecode;
import dev.keepsake.spi.Lua;
import java.util.function.Function;
import org.luaj.vm2.Globals;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Prototype;
import org.luaj.vm2.Tables;
import org.luaj.vm2.Varargs;

/**
 * The Lua functions whose names a game may already use. A game that has such a global keeps its
 * own, and finds ours in {@code require "keepsake"}.
 */
final class OptionalGlobals {
  private static final LuaValue MODULE = LuaValue.valueOf("keepsake");

  private final Globals globals;
  private final LuaTable module = new LuaTable();

  OptionalGlobals(Globals globals, NamePolicy policy) {
    this.globals = globals;
    policy.withhold("keepsake", module);
    if (globals.rawget("package") instanceof LuaTable library
        && library.get("searchers") instanceof LuaTable searchers) {
      searchers.insert(
          0,
          Lua.function(
              "searcher",
              args ->
                  MODULE.raweq(args.arg1())
                      ? Lua.function("loader", unused -> module)
                      : LuaValue.NIL));
    }
  }

  void add(String name, Function<Varargs, Varargs> body) {
    add(name, Lua.function(name, body));
  }

  LuaValue add(String name, LuaValue function) {
    module.rawset(name, function);
    if (globals.rawget(name).isnil()) {
      globals.rawset(name, function);
    }
    return function;
  }

  /** A table of them all. */
  LuaTable copy() {
    return Lua.copyOf(module);
  }

  boolean has(String name) {
    return !module.rawget(name).isnil();
  }

  /**
   * Withdraws the names that a file assigns to, so that {@code GameState = GameState or {}} works.
   */
  void yieldTo(Prototype file) {
    Tables.forEach(
        module,
        (name, function) -> {
          if (globals.rawget(name) == function && Bytecode.assignsGlobal(file, name.tojstring())) {
            globals.rawset(name, LuaValue.NIL);
          }
        });
  }
}
