package dev.keepsake.runtime.internal.lib;

import static org.luaj.vm2.LuaValue.varargsOf;

import org.luaj.vm2.Args;
import org.luaj.vm2.Coroutines;
import org.luaj.vm2.Globals;
import org.luaj.vm2.LuaThread;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** The {@code coroutine} table. */
final class CoroutineFunctions {
  private CoroutineFunctions() {}

  static void install(Globals globals) {
    Library library = Library.named(globals, "coroutine");
    library.replace("create", args -> new LuaThread(globals, Args.function(args, 1)));
    library.replace("resume", args -> coroutine(args).resume(args.subargs(2)));
    library.replace(
        "running",
        args -> varargsOf(globals.running, LuaValue.valueOf(globals.running.isMainThread())));
    library.replace("status", args -> LuaValue.valueOf(coroutine(args).getStatus()));
    library.replace(
        "wrap", args -> Coroutines.wrap(new LuaThread(globals, Args.function(args, 1))));
    library.replace("yield", LuaThread.YIELD);
  }

  private static LuaThread coroutine(Varargs args) {
    Args.check(args.isthread(1), 1, "coroutine expected");
    return args.checkthread(1);
  }
}
