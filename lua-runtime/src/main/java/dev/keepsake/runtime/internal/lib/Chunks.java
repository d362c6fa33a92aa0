package dev.keepsake.runtime.internal.lib;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepsake.runtime.internal.compiler.Parser;
import dev.keepsake.runtime.spi.Outline;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.luaj.vm2.Globals;
import org.luaj.vm2.LuaError;
import org.luaj.vm2.LuaFunction;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Places;
import org.luaj.vm2.Prototype;
import org.luaj.vm2.Utf8;
import org.luaj.vm2.VmState;

/** Turns the bytes of a script into a function. */
public final class Chunks {
  /** The compiler behind {@code Globals.load}, whose callers give a file's name with no mark. */
  static final Globals.Compiler COMPILER =
      (source, name) ->
          compile(
              Utf8.rejoin(source.readAllBytes()),
              name.matches("[^@=\\s][^\\s=(\"']*") ? "@" + name : name,
              true);

  /** The first byte of a precompiled chunk. */
  static final int ESCAPE = 27;

  private static final String BYTE_ORDER_MARK = new String("\uFEFF".getBytes(UTF_8), ISO_8859_1);

  /** The loader behind {@code Globals.load}. */
  record Loader(VmState vm) implements Globals.Loader {
    @Override
    public LuaFunction load(Prototype chunk, String name, LuaValue env) {
      return vm.instantiate(chunk, env);
    }
  }

  private Chunks() {}

  /** Whether the game installed a compiler or a loader, which {@link #script} does not use. */
  public static boolean hasCustomCompiler(Globals globals) {
    return (globals.compiler != null && globals.compiler != COMPILER)
        || (globals.loader != null && !(globals.loader instanceof Loader));
  }

  /** Compiles a script file's text. */
  public static LuaValue script(VmState vm, byte[] source, String name) {
    return vm.instantiate(compile(source, "@" + name, true), vm.globals());
  }

  /** Does the work of {@code load}, through any compiler or loader that the game installed. */
  static LuaValue load(
      Globals globals, byte[] source, String name, String mode, LuaValue env, boolean file)
      throws IOException {
    String kind = source.length > 0 && source[0] == ESCAPE ? "binary" : "text";
    if (mode.indexOf(kind.charAt(0)) < 0) {
      throw new LuaError("attempt to load a " + kind + " chunk (mode is '" + mode + "')", 0);
    }
    Prototype chunk =
        kind.equals("text") && globals.compiler == COMPILER
            ? compile(source, name, file)
            : globals.loadPrototype(new ByteArrayInputStream(source), name, kind.substring(0, 1));
    return globals.loader.load(chunk, name, env);
  }

  /** Describes the functions of a script file. */
  public static Outline outline(byte[] source, String name) {
    return Parser.outline(text(source, "@" + name, true), "@" + name);
  }

  static Prototype compile(byte[] source, String name, boolean file) {
    return Parser.compile(text(source, name, file), name);
  }

  private static String text(byte[] source, String name, boolean file) {
    String text = new String(source, ISO_8859_1);
    if (text.startsWith("\377\376")
        || text.startsWith("\376\377")
        || (text.length() > 1 && (source[0] == 0) != (source[1] == 0))) {
      throw new LuaError(
          Places.chunk(name) + ":1: the text is UTF-16, which Lua cannot read. Save it as UTF-8.",
          0);
    }
    if (text.startsWith(BYTE_ORDER_MARK)) {
      text = text.substring(BYTE_ORDER_MARK.length());
    }
    return text.startsWith(file ? "#" : "#!") ? "--#" + text : text;
  }
}
