package dev.keepsake.runtime.internal.lib;

import static org.luaj.vm2.LuaValue.NIL;
import static org.luaj.vm2.LuaValue.TRUE;
import static org.luaj.vm2.LuaValue.varargsOf;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import org.luaj.vm2.Args;
import org.luaj.vm2.Builtin;
import org.luaj.vm2.Globals;
import org.luaj.vm2.LuaError;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** {@code require}, and the {@code package} table. */
final class PackageFunctions {
  private final Globals globals;

  private PackageFunctions(Globals globals) {
    this.globals = globals;
  }

  static void install(Globals globals) {
    Library library = Library.named(globals, "package");
    if (!(library.table() instanceof LuaTable settings)) {
      return;
    }
    PackageFunctions modules = new PackageFunctions(globals);
    new Library(globals).replace("require", args -> require(settings, Args.string(args, 1)));
    library.replace("loadlib", PackageFunctions::refuseCLibrary);
    library.replace("searchpath", modules::searchPath);
    LuaValue searchPath = settings.rawget("searchpath");
    if (settings.rawget("searchers") instanceof LuaTable searchers
        && searchers.rawget(2) == globals.package_.lua_searcher) {
      Builtin.Body search =
          args -> modules.search(args.arg1(), searchPath.invoke(args.arg1(), settings.get("path")));
      searchers.rawset(2, new Builtin("searcher", search));
    }
  }

  private static Varargs refuseCLibrary(Varargs args) {
    String path = Args.string(args, 1).tojstring();
    return varargsOf(
        NIL, LuaValue.valueOf(path + ": C libraries cannot be loaded"), LuaValue.valueOf("absent"));
  }

  private Varargs searchPath(Varargs args) {
    String name = Args.string(args, 1).tojstring();
    String templates = Args.string(args, 2).tojstring();
    String separator = Args.text(args, 3, ".");
    String stem =
        separator.isEmpty() ? name : name.replace(separator, Args.text(args, 4, File.separator));
    StringBuilder tried = new StringBuilder();
    for (String template : templates.split(";", -1)) {
      if (!template.isEmpty()) {
        String path = template.replace("?", stem);
        if (exists(path)) {
          return LuaValue.valueOf(path);
        }
        tried.append("\n\tno file '").append(path).append("'");
      }
    }
    return varargsOf(NIL, LuaValue.valueOf(tried.toString()));
  }

  private boolean exists(String path) {
    try (InputStream source = globals.finder.findResource(path)) {
      return source != null;
    } catch (IOException e) {
      throw new LuaError(e);
    }
  }

  private Varargs search(LuaValue module, Varargs found) {
    if (!found.isstring(1)) {
      return found.arg(2);
    }
    String path = found.arg1().tojstring();
    try {
      return varargsOf(LoadFunctions.file(globals, path, "bt", globals), found.arg1());
    } catch (LuaError e) {
      throw new LuaError(
          "error loading module '"
              + module.tojstring()
              + "' from file '"
              + path
              + "':\n\t"
              + e.getMessage(),
          0);
    }
  }

  private static LuaValue require(LuaTable settings, LuaString module) {
    LuaValue loaded = settings.get("loaded");
    if (loaded.rawget(module).toboolean()) {
      return loaded.rawget(module);
    }
    if (!(settings.get("searchers") instanceof LuaTable searchers)) {
      throw new LuaError("'package.searchers' must be a table");
    }
    StringBuilder tried = new StringBuilder();
    for (int i = 1; !searchers.rawget(i).isnil(); i++) {
      Varargs found = searchers.rawget(i).invoke(module);
      if (found.isfunction(1)) {
        LuaValue result = found.arg1().call(module, found.arg(2));
        if (!result.isnil() || loaded.rawget(module).isnil()) {
          loaded.set(module, result.optvalue(TRUE));
        }
        return loaded.rawget(module);
      } else if (found.isstring(1)) {
        tried.append(found.arg1().tojstring());
      }
    }
    throw new LuaError("module '" + module.tojstring() + "' not found:" + tried);
  }
}
