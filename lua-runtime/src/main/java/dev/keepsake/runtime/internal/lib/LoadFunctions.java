package dev.keepsake.runtime.internal.lib;

import static org.luaj.vm2.LuaValue.NIL;
import static org.luaj.vm2.LuaValue.varargsOf;

import java.io.IOException;
import java.io.InputStream;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.Args;
import org.luaj.vm2.Builtin;
import org.luaj.vm2.CompiledFunction;
import org.luaj.vm2.Globals;
import org.luaj.vm2.LuaError;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Places;
import org.luaj.vm2.ProtectedCall;
import org.luaj.vm2.Prototype;
import org.luaj.vm2.Varargs;
import org.luaj.vm2.VmState;

/** {@code load}, {@code loadfile} and {@code dofile}. */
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
                    file(
                        globals,
                        args.isnil(1) ? null : Args.text(args, 1, ""),
                        Args.text(args, 2, "bt"),
                        loading.env(args, 3))));
    library.replace(
        "dofile",
        args ->
            file(globals, args.isnil(1) ? null : Args.text(args, 1, ""), "bt", globals).invoke());
  }

  /** A {@code load} that takes only text, and whose chunks are the code of a stranger: a mod. */
  public static LuaValue forStranger(Globals globals, String stranger, LuaTable environment) {
    LoadFunctions loading = new LoadFunctions(globals);
    return new Builtin(
        "load",
        args -> {
          String name = chunkName(args);
          return loading.attempt(
              () -> {
                Prototype chunk = Chunks.compile(textOf(args.arg1()), name, false);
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
    String name = chunkName(args);
    String mode = Args.text(args, 3, "bt");
    return attempt(
        () -> {
          try {
            return Chunks.load(globals, textOf(args.arg1()), name, mode, env(args, 4), false);
          } catch (IOException e) {
            throw new LuaError(Places.chunk(name) + ": truncated precompiled chunk", 0);
          }
        });
  }

  /** Checks the first two arguments of {@code load}, and returns the name that they give. */
  private static String chunkName(Varargs args) {
    LuaValue source = args.isstring(1) ? args.arg1() : Args.function(args, 1);
    return Args.text(args, 2, source.isstring() ? source.tojstring() : "=(load)");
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
  static LuaValue file(Globals globals, @Nullable String path, String mode, LuaValue env) {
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
}
