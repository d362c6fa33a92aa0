package dev.keepsake.qa.internal.play;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepsake.runtime.Vm;
import dev.keepsake.spi.Lua;
import java.io.File;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Instant;
import java.util.List;
import org.luaj.vm2.Globals;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/**
 * Keeps scripts that run thousands of times from printing, changing files or ending the process,
 * and gives them a clock that only play advances. It guards against accidents, not against attacks.
 */
final class Sandbox {
  private static final Instant START = Instant.parse("2030-01-01T12:00:00Z");

  /** A script that asks for the time this often in one step is waiting for it to pass. */
  private static final int PATIENCE = 1000;

  /** Unwinds a script that called {@code os.exit}, past any {@code pcall}. */
  static final class ExitError extends Error {
    private static final long serialVersionUID = 1;

    ExitError(String place) {
      super(place + ": the script called os.exit, which would end the game.");
    }
  }

  private Instant now = START;
  private long looks;

  Instant now() {
    return now;
  }

  void advanceTo(Instant time) {
    now = time.isAfter(now) ? time : now;
    looks = 0;
  }

  private double seconds() {
    return (double) now.getEpochSecond() + Math.max(0, ++looks - PATIENCE) / 1000.0;
  }

  void installClock(Globals globals) {
    LuaValue os = globals.rawget("os");
    replace(
        os, "clock", (real, args) -> LuaValue.valueOf(seconds() - (double) START.getEpochSecond()));
    replace(os, "time", (real, args) -> args.isnil(1) ? wholeSeconds() : real.invoke(args));
    replace(
        os,
        "date",
        (real, args) ->
            args.isnil(2) ? real.invoke(args.arg1(), wholeSeconds()) : real.invoke(args));
  }

  static void confine(Vm vm) {
    Globals globals = vm.globals();
    globals.STDOUT = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
    globals.STDERR = globals.STDOUT;
    globals.STDIN = InputStream.nullInputStream();

    LuaValue os = globals.rawget("os");
    replace(
        os,
        "exit",
        (real, args) -> {
          throw new ExitError(vm.where());
        });
    for (String name : List.of("remove", "rename", "execute")) {
      replace(os, name, (real, args) -> LuaValue.TRUE);
    }

    LuaValue io = globals.rawget("io");
    LuaValue nowhere = LuaValue.valueOf(File.separatorChar == '\\' ? "NUL" : "/dev/null");
    LuaValue open = io.istable() ? io.rawget("open") : LuaValue.NIL;
    replace(
        io,
        "open",
        (real, args) ->
            args.optjstring(2, "r").matches("rb?")
                ? real.invoke(args)
                : real.invoke(nowhere, args.arg(2)));
    replace(io, "output", (real, args) -> real.invoke(args.isstring(1) ? nowhere : args));
    replace(io, "popen", (real, args) -> open.invoke(nowhere, args.arg(2)));
  }

  private LuaValue wholeSeconds() {
    return LuaValue.valueOf(Math.floor(seconds()));
  }

  private interface Replacement {
    Varargs call(LuaValue real, Varargs arguments);
  }

  private static void replace(LuaValue library, String name, Replacement replacement) {
    LuaValue real = library.istable() ? library.rawget(name) : LuaValue.NIL;
    if (!real.isnil()) {
      library.rawset(name, Lua.function(name, arguments -> replacement.call(real, arguments)));
    }
  }
}
