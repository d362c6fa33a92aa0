package dev.keepsake.runtime.internal.lib;

import static org.luaj.vm2.LuaValue.NIL;
import static org.luaj.vm2.LuaValue.TRUE;
import static org.luaj.vm2.LuaValue.varargsOf;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.Args;
import org.luaj.vm2.ArgumentError;
import org.luaj.vm2.Builtin;
import org.luaj.vm2.Coroutines;
import org.luaj.vm2.LuaClosure;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaThread;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Places;
import org.luaj.vm2.Prototype;
import org.luaj.vm2.StackLevel;
import org.luaj.vm2.Varargs;
import org.luaj.vm2.VariableName;
import org.luaj.vm2.VmState;

/** One call of a debug function that looks at a call stack: by default, the running one. */
final class StackQuery {
  /** A long traceback shows so many levels at each end. */
  private static final int SHOWN_LEVELS = 11;

  private final LuaThread thread;
  private final Varargs args;

  /** The position of the first argument after any coroutine. */
  private final int first;

  StackQuery(VmState vm, Varargs args) {
    this.thread = threadOf(vm, args);
    this.args = args;
    this.first = args.isthread(1) ? 2 : 1;
  }

  static LuaThread threadOf(VmState vm, Varargs args) {
    return args.arg1() instanceof LuaThread given ? given : vm.globals().running;
  }

  private @Nullable StackLevel level() {
    int number = Args.integer(args, first);
    List<StackLevel> levels = thread.calls().levels(number + 1L);
    return number >= 0 && number < levels.size() ? levels.get(number) : null;
  }

  private StackLevel requiredLevel() {
    StackLevel level = level();
    if (level == null) {
      throw new ArgumentError(first, "level out of range");
    }
    return level;
  }

  Varargs info() {
    String what = Args.text(args, first + 1, "flnStu");
    Args.check(args.isfunction(first) || args.isnumber(first), first, "function or level expected");
    Args.check(what.matches("[flLnStu]*"), first + 1, "invalid option");
    StackLevel level = args.isfunction(first) ? null : level();
    if (level == null && !args.isfunction(first)) {
      return NIL;
    }
    LuaValue function = level == null ? args.arg(first) : level.function();
    LuaTable info = new LuaTable();
    what.chars().forEach(option -> describe(option, function, level, info));
    return info;
  }

  private static void describe(
      int option, LuaValue function, @Nullable StackLevel level, LuaTable info) {
    Prototype code = function instanceof LuaClosure closure ? closure.p : null;
    switch (option) {
      case 'S' -> {
        info.set(
            "source",
            code == null
                ? LuaValue.valueOf("=[C]")
                : Objects.requireNonNullElse(code.source, LuaValue.valueOf("=?")));
        info.set("short_src", LuaValue.valueOf(code == null ? "[C]" : Places.chunk(code)));
        info.set("linedefined", code == null ? -1 : code.linedefined);
        info.set("lastlinedefined", code == null ? -1 : code.lastlinedefined);
        info.set("what", code == null ? "C" : code.linedefined == 0 ? "main" : "Lua");
      }
      case 'l' -> info.set("currentline", level == null ? -1 : level.line());
      case 'n' -> {
        VariableName name = level == null ? null : level.name();
        info.set("name", name == null ? NIL : LuaValue.valueOf(name.name()));
        info.set("namewhat", name == null ? "" : name.kind());
      }
      case 't' -> info.set("istailcall", LuaValue.valueOf(level != null && level.isTailCall()));
      case 'u' -> {
        info.set("nups", code == null ? 0 : code.upvalues.length);
        info.set("nparams", code == null ? 0 : code.numparams);
        info.set("isvararg", LuaValue.valueOf(code == null || code.is_vararg != 0));
      }
      case 'L' -> {
        if (code != null) {
          LuaTable lines = new LuaTable();
          Arrays.stream(code.lineinfo).forEach(line -> lines.set(line, TRUE));
          info.set("activelines", lines);
        }
      }
      default -> info.set("func", function);
    }
  }

  Varargs local() {
    int number = Args.integer(args, first + 1);
    if (args.isfunction(first)) {
      return args.arg(first) instanceof LuaClosure closure
              && number >= 1
              && number <= Math.min(closure.p.numparams, closure.p.locvars.length)
          ? closure.p.locvars[number - 1].varname
          : NIL;
    }
    StackLevel level = requiredLevel();
    LuaString name = level.localName(number);
    return name == null ? NIL : varargsOf(name, level.local(number));
  }

  Varargs setLocal() {
    Coroutines.beforeChange(thread);
    StackLevel level = requiredLevel();
    int number = Args.integer(args, first + 1);
    LuaString name = level.localName(number);
    if (name == null) {
      return NIL;
    }
    level.setLocal(number, Args.any(args, first + 2));
    return name;
  }

  Varargs traceback() {
    if (!args.isnil(first) && !args.isstring(first)) {
      return args.arg(first);
    }
    List<StackLevel> levels = thread.calls().levels(Long.MAX_VALUE);
    // A handler that Java calls, as xpcall's is, is not on the stack: level 0 is then its caller.
    int start =
        Math.max(
            0,
            Args.integer(
                args, first + 1, thread == thread.globals.running && isTraceback(levels) ? 1 : 0));
    StringBuilder text = new StringBuilder("stack traceback:");
    for (int at = start; at < levels.size(); at++) {
      if (at < start + SHOWN_LEVELS || at >= levels.size() - SHOWN_LEVELS) {
        text.append("\n\t").append(line(levels.get(at)));
      } else if (at == start + SHOWN_LEVELS) {
        text.append("\n\t...");
      }
    }
    Bytes result =
        args.isnil(first) ? new Bytes() : new Bytes().add(Args.string(args, first)).add('\n');
    return result.add(LuaValue.valueOf(text.toString())).toLua();
  }

  private static boolean isTraceback(List<StackLevel> levels) {
    return !levels.isEmpty() && Builtin.isNamed(levels.get(0).function(), "traceback");
  }

  private static String line(StackLevel level) {
    VariableName name = level.name();
    String function = "?";
    if (name != null) {
      function = "function '" + name.name() + "'";
    } else if (level.function() instanceof LuaClosure closure) {
      function = closure.p.linedefined == 0 ? "main chunk" : "function " + closure.name();
    }
    return (level.place().isEmpty() ? "[C]" : level.place())
        + ": in "
        + function
        + (level.isTailCall() ? "\n\t(...tail calls...)" : "");
  }
}
