package dev.keepsake.runtime.internal.lib;

import static org.luaj.vm2.LuaValue.NONE;

import java.util.List;
import java.util.Objects;
import org.luaj.vm2.Args;
import org.luaj.vm2.Globals;
import org.luaj.vm2.LuaClosure;
import org.luaj.vm2.LuaError;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.StackLevel;
import org.luaj.vm2.Varargs;
import org.luaj.vm2.VmState;

/** What the {@code lua5.2} program keeps for scripts that were written for Lua 5.1. */
final class Lua51Functions {
  private Lua51Functions() {}

  static void add(VmState vm) {
    Globals globals = vm.globals();
    LuaValue table = globals.get("table");
    LuaValue modules = globals.get("package");
    globals.set("unpack", table.get("unpack"));
    globals.set("loadstring", globals.get("load"));
    modules.set("loaders", modules.get("searchers"));
    new Library(table).add("maxn", Lua51Functions::greatestKey);
    new Library(globals.get("math"))
        .add("log10", args -> LuaValue.valueOf(Math.log10(Args.number(args, 1))));
    new Library(modules).add("seeall", args -> inheritGlobals(Args.table(args, 1), globals));
    LuaValue loaded = modules.get("loaded");
    new Library(globals).add("module", args -> enterModule(vm, loaded, args));
  }

  private static Varargs greatestKey(Varargs args) {
    double greatest = 0;
    for (LuaValue key : Args.table(args, 1).keys()) {
      if (key instanceof LuaNumber) {
        greatest = Math.max(greatest, key.todouble());
      }
    }
    return LuaValue.valueOf(greatest);
  }

  private static Varargs inheritGlobals(LuaTable module, Globals globals) {
    LuaValue metatable = Objects.requireNonNullElseGet(module.getmetatable(), LuaTable::new);
    module.setmetatable(metatable);
    metatable.set(LuaValue.INDEX, globals);
    return NONE;
  }

  /** Finds or makes the module's table, and makes that the environment of the calling function. */
  private static Varargs enterModule(VmState vm, LuaValue loaded, Varargs args) {
    LuaValue key = Args.string(args, 1);
    String name = key.tojstring();
    LuaValue module = loaded.get(key).istable() ? loaded.get(key) : tableAt(vm.globals(), name);
    loaded.set(key, module);
    if (module.get("_NAME").isnil()) {
      module.set("_M", module);
      module.set("_NAME", key);
      module.set("_PACKAGE", LuaValue.valueOf(name.substring(0, name.lastIndexOf('.') + 1)));
    }
    List<StackLevel> levels = vm.stack().levels(2);
    if (levels.size() < 2 || !(levels.get(1).function() instanceof LuaClosure caller)) {
      throw new LuaError("'module' not called from a Lua function");
    }
    if (caller.upValues.length > 0) {
      caller.upValues[0].setValue(module);
    }
    for (int i = 2; i <= args.narg(); i++) {
      if (args.isfunction(i)) {
        args.arg(i).call(module);
      }
    }
    return module;
  }

  /** Follows a name such as {@code ai.plans} from the globals, and makes the missing tables. */
  private static LuaValue tableAt(Globals globals, String name) {
    LuaValue table = globals;
    for (String part : name.split("\\.", -1)) {
      LuaValue key = LuaValue.valueOf(part);
      if (table.rawget(key).isnil()) {
        table.set(key, new LuaTable());
      }
      table = table.rawget(key);
      if (!table.istable()) {
        throw new LuaError("name conflict for module '" + name + "'");
      }
    }
    return table;
  }
}
