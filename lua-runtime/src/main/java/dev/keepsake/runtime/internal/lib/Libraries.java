package dev.keepsake.runtime.internal.lib;

import java.io.File;
import java.util.Objects;
import org.luaj.vm2.Globals;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.StockClasses;
import org.luaj.vm2.UpValue;
import org.luaj.vm2.VmState;
import org.luaj.vm2.compiler.LuaC;
import org.luaj.vm2.lib.StringLib;
import org.luaj.vm2.lib.jse.JsePlatform;

/** Sets up a VM's libraries. */
public final class Libraries {
  private Libraries() {}

  /** Makes a VM with every library. */
  public static VmState create() {
    Globals globals = JsePlatform.standardGlobals();
    VmState vm = repair(globals);
    LuaTable debug = new LuaTable();
    DebugFunctions.define(vm, new Library(debug)::add);
    DebugFunctions.defineHooks(vm, new Library(debug)::add);
    globals.set("debug", debug);
    globals.package_.setIsLoaded("debug", debug);
    globals.package_.setIsLoaded("_G", globals);
    globals.set("_VERSION", "Lua 5.2");
    globals.get("package").set("config", File.separator + "\n;\n?\n!\n-\n");
    globals.get("package").set("cpath", "");
    Lua51Functions.add(vm);
    return vm;
  }

  /** Replaces what is still LuaJ's in a game's globals. */
  public static VmState repair(Globals globals) {
    VmState vm = VmState.of(globals);
    if (globals.loader == LuaC.instance) {
      globals.loader = new Chunks.Loader(vm);
    }
    if (globals.compiler == LuaC.instance) {
      globals.compiler = Chunks.COMPILER;
    }
    Library strings = Library.named(globals, "string");
    separateStringMethods(vm, strings.table());
    StringFunctions.install(vm, strings);
    BaseFunctions.install(vm);
    LoadFunctions.install(globals);
    PackageFunctions.install(globals);
    CoroutineFunctions.install(globals);
    TableFunctions.install(vm);
    MathFunctions.install(globals);
    BitFunctions.install(globals);
    TimeFunctions.install(globals);
    OsFunctions.install(globals);
    IoFunctions.install(globals);
    DebugFunctions.define(vm, Library.named(globals, "debug")::replace);
    return vm;
  }

  /** Whether an object behind a userdata is one that the libraries hand out. */
  public static boolean handOut(Object object) {
    return object instanceof OpenFile
        || object instanceof UpValue
        || object instanceof Class
        || StockClasses.isValue(object);
  }

  /**
   * Gives the VM a string metatable of its own. LuaJ has one for the whole JVM, which points at the
   * string table of the first VM. If this VM is the first, it takes that metatable, with whatever
   * the game put there, and the JVM gets a fresh one.
   */
  private static synchronized void separateStringMethods(VmState vm, LuaValue strings) {
    LuaValue shared = LuaString.s_metatable;
    if (!strings.istable() || vm.metatableOf(LuaValue.EMPTYSTRING) != shared) {
      return;
    }
    boolean first = shared != null && shared.rawget(LuaValue.INDEX) == strings;
    vm.setTypeMetatable(
        LuaValue.TSTRING,
        first
            ? Objects.requireNonNull(shared)
            : LuaValue.tableOf(new LuaValue[] {LuaValue.INDEX, strings}));
    if (first) {
      LuaString.s_metatable = null;
      LuaTable scratch = new LuaTable();
      scratch.set(
          "package", LuaValue.tableOf(new LuaValue[] {LuaValue.valueOf("loaded"), new LuaTable()}));
      scratch.load(new StringLib());
    }
  }
}
