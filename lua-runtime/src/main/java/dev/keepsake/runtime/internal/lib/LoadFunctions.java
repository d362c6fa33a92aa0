package dev.keepsake.runtime.internal.lib;

import static org.luaj.vm2.LuaValue.NIL;
import static org.luaj.vm2.LuaValue.TRUE;
import static org.luaj.vm2.LuaValue.varargsOf;

import dev.keepsake.runtime.LuaText;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.Args;
import org.luaj.vm2.Builtin;
import org.luaj.vm2.CompiledFunction;
import org.luaj.vm2.Globals;
import org.luaj.vm2.LuaError;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Places;
import org.luaj.vm2.ProtectedCall;
import org.luaj.vm2.Prototype;
import org.luaj.vm2.Varargs;
import org.luaj.vm2.VmState;

/** The functions that find and load code: the global ones, and those of {@code package}. */
public final class LoadFunctions {
  private final Globals globals;

  private LoadFunctions(Globals globals) {
    this.globals = globals;
  }

  static void install(Globals globals) {
    LoadFunctions loading = new LoadFunctions(globals);
    Library library = new Library(globals);
    library.replace("load", loading::load);
    library.replace(
        "loadfile",
        args ->
            loading.attempt(
                () ->
                    loading.file(
                        args.isnil(1) ? null : Args.text(args, 1, ""),
                        Args.text(args, 2, "bt"),
                        loading.env(args, 3))));
    library.replace(
        "dofile",
        args ->
            loading.file(args.isnil(1) ? null : Args.text(args, 1, ""), "bt", globals).invoke());
    if (Library.named(globals, "package").table() instanceof LuaTable settings) {
      library.replace("require", args -> require(settings, Args.string(args, 1)));
      Library modules = new Library(settings);
      modules.replace("loadlib", LoadFunctions::refuseCLibrary);
      modules.replace("searchpath", loading::searchPath);
      LuaValue searchPath = settings.rawget("searchpath");
      if (settings.rawget("searchers") instanceof LuaTable searchers
          && searchers.rawget(2) == globals.package_.lua_searcher) {
        searchers.rawset(
            2,
            new Builtin(
                "searcher",
                args ->
                    loading.search(
                        args.arg1(), searchPath.invoke(args.arg1(), settings.get("path")))));
      }
    }
  }

  /** A {@code load} that takes only text, and whose chunks are a stranger's. */
  public static LuaValue forStranger(Globals globals, String stranger, LuaTable environment) {
    LoadFunctions loading = new LoadFunctions(globals);
    return new Builtin(
        "load",
        args -> {
          LuaValue given = args.isstring(1) ? args.arg1() : Args.function(args, 1);
          String name = Args.text(args, 2, given.isstring() ? LuaText.toJava(given) : "=(load)");
          return loading.attempt(
              () -> {
                Prototype chunk = Chunks.compile(textOf(given), name, false);
                CompiledFunction.distrust(chunk, stranger);
                return VmState.of(globals)
                    .instantiate(chunk, args.narg() >= 4 ? args.arg(4) : environment);
              });
        });
  }

  private LuaValue env(Varargs args, int at) {
    return args.narg() >= at ? args.arg(at) : globals;
  }

  private Varargs attempt(Supplier<LuaValue> loader) {
    Varargs outcome =
        new ProtectedCall(VmState.of(globals), false)
            .apply(new Builtin("load", unused -> loader.get()));
    return outcome.toboolean(1) ? outcome.arg(2) : varargsOf(NIL, outcome.arg(2));
  }

  private Varargs load(Varargs args) {
    LuaValue given = args.isstring(1) ? args.arg1() : Args.function(args, 1);
    String name = Args.text(args, 2, given.isstring() ? LuaText.toJava(given) : "=(load)");
    String mode = Args.text(args, 3, "bt");
    return attempt(
        () -> {
          try {
            return Chunks.load(globals, textOf(given), name, mode, env(args, 4), false);
          } catch (IOException e) {
            throw new LuaError(Places.chunk(name) + ": truncated precompiled chunk", 0);
          }
        });
  }

  private static byte[] textOf(LuaValue source) {
    Bytes text = new Bytes();
    if (source.isstring()) {
      return text.add(source.strvalue()).toByteArray();
    }
    for (LuaValue piece = source.call();
        !piece.isnil() && !piece.raweq(LuaValue.EMPTYSTRING);
        piece = source.call()) {
      if (!piece.isstring()) {
        throw new LuaError("reader function must return a string");
      }
      text.add(piece.strvalue());
    }
    return text.toByteArray();
  }

  /** Loads a file through the game's finder or, with no path, standard input. */
  private LuaValue file(@Nullable String path, String mode, LuaValue env) {
    try {
      if (path == null) {
        return Chunks.load(
            globals,
            (globals.STDIN == null ? System.in : globals.STDIN).readAllBytes(),
            "=stdin",
            mode,
            env,
            true);
      }
      try (InputStream source = globals.finder.findResource(path)) {
        if (source == null) {
          throw new LuaError("cannot open " + path, 0);
        }
        return Chunks.load(globals, source.readAllBytes(), "@" + path, mode, env, true);
      }
    } catch (IOException e) {
      throw new LuaError("cannot read " + path + ": " + e.getMessage(), 0);
    }
  }

  private static Varargs refuseCLibrary(Varargs args) {
    String path = LuaText.toJava(Args.string(args, 1));
    return varargsOf(
        NIL, LuaText.of(path + ": C libraries cannot be loaded"), LuaValue.valueOf("absent"));
  }

  private Varargs searchPath(Varargs args) {
    String name = LuaText.toJava(Args.string(args, 1));
    String templates = LuaText.toJava(Args.string(args, 2));
    String separator = Args.text(args, 3, ".");
    String stem =
        separator.isEmpty() ? name : name.replace(separator, Args.text(args, 4, File.separator));
    StringBuilder tried = new StringBuilder();
    for (String template : templates.split(";", -1)) {
      if (!template.isEmpty()) {
        String path = template.replace("?", stem);
        if (exists(path)) {
          return LuaText.of(path);
        }
        tried.append("\n\tno file '").append(path).append("'");
      }
    }
    return varargsOf(NIL, LuaText.of(tried.toString()));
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
    String path = LuaText.toJava(found.arg1());
    try {
      return varargsOf(file(path, "bt", globals), found.arg1());
    } catch (LuaError e) {
      throw new LuaError(
          "error loading module '"
              + LuaText.toJava(module)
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
        tried.append(LuaText.toJava(found.arg1()));
      }
    }
    throw new LuaError("module '" + LuaText.toJava(module) + "' not found:" + tried);
  }
}
