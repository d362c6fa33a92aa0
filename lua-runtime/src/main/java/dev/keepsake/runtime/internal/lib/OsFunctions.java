package dev.keepsake.runtime.internal.lib;

import static org.luaj.vm2.LuaValue.NIL;

import java.util.Set;
import org.luaj.vm2.Args;
import org.luaj.vm2.Globals;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** The functions of {@code os} that concern the process: its environment, locale and exit. */
final class OsFunctions {
  private OsFunctions() {}

  static void install(Globals globals) {
    Library library = Library.named(globals, "os");
    library.replace("getenv", OsFunctions::environment);
    library.replace("setlocale", OsFunctions::locale);
    library.replace("exit", OsFunctions::exit);
  }

  private static Varargs environment(Varargs args) {
    String value = System.getenv(Args.string(args, 1).tojstring());
    return value == null ? NIL : LuaValue.valueOf(value);
  }

  private static Varargs locale(Varargs args) {
    return Set.of("", "C", "POSIX").contains(Args.text(args, 1, "C")) ? LuaValue.valueOf("C") : NIL;
  }

  private static Varargs exit(Varargs args) {
    System.exit(args.arg1().isboolean() ? (args.toboolean(1) ? 0 : 1) : Args.integer(args, 1, 0));
    return LuaValue.NONE;
  }
}
