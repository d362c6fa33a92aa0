package dev.keepsake.runtime.internal.lib;

import org.luaj.vm2.Globals;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.VmState;
import org.luaj.vm2.compiler.LuaC;
import org.luaj.vm2.lib.StringLib;
import org.luaj.vm2.lib.jse.JsePlatform;

/** Sets up a VM's libraries. */
public final class Libraries {
  private Libraries() {}

  public static VmState create() {
    if (LuaString.s_metatable == null) {
      // LuaJ would give the whole JVM the string methods of its first VM, and so keep that alive.
      LuaTable scratch = new LuaTable();
      scratch.set(
          "package", LuaValue.tableOf(new LuaValue[] {LuaValue.valueOf("loaded"), new LuaTable()}));
      scratch.load(new StringLib());
    }
    VmState vm = repair(JsePlatform.standardGlobals());
    return vm;
  }

  public static VmState repair(Globals globals) {
    VmState vm = VmState.of(globals);
    if (globals.loader == LuaC.instance) {
      globals.loader = (chunk, name, env) -> vm.instantiate(chunk, env);
    }
    LuaValue strings = Library.named(globals, "string").table();
    if (strings.istable()) {
      vm.setTypeMetatable(
          LuaValue.TSTRING, LuaValue.tableOf(new LuaValue[] {LuaValue.INDEX, strings}));
    }
    BaseFunctions.install(vm);
    CoroutineFunctions.install(globals);
    return vm;
  }
}
