package dev.keepsake.runtime.internal.lib;

import static org.luaj.vm2.LuaValue.NIL;
import static org.luaj.vm2.LuaValue.NONE;
import static org.luaj.vm2.LuaValue.varargsOf;

import java.util.Objects;
import java.util.function.BiConsumer;
import org.luaj.vm2.Args;
import org.luaj.vm2.Builtin;
import org.luaj.vm2.Hook;
import org.luaj.vm2.LuaClosure;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.UpValue;
import org.luaj.vm2.Varargs;
import org.luaj.vm2.VmState;

/** The {@code debug} table. It reads the interpreter's own frames, so it costs scripts nothing. */
final class DebugFunctions {
  private DebugFunctions() {}

  /** Gives each function to {@code library}, by name, but for those of hooks. */
  static void define(VmState vm, BiConsumer<String, Builtin.Body> library) {
    LuaTable registry = new LuaTable();
    library.accept("getregistry", args -> registry);
    library.accept("getinfo", args -> new StackQuery(vm, args).info());
    library.accept("getlocal", args -> new StackQuery(vm, args).local());
    library.accept("setlocal", args -> new StackQuery(vm, args).setLocal());
    library.accept("traceback", args -> new StackQuery(vm, args).traceback());
    library.accept(
        "getmetatable", args -> Objects.requireNonNullElse(vm.metatableOf(Args.any(args, 1)), NIL));
    library.accept("setmetatable", args -> setMetatable(vm, args));
    library.accept(
        "getupvalue",
        args ->
            hasUpvalue(args, 1) ? varargsOf(upvalueName(args), upvalue(args, 1).getValue()) : NONE);
    library.accept("setupvalue", DebugFunctions::setUpvalue);
    library.accept("upvalueid", args -> LuaValue.userdataOf(upvalue(args, 1)));
    library.accept("upvaluejoin", args -> joinUpvalues(vm, args));
  }

  static void defineHooks(VmState vm, BiConsumer<String, Builtin.Body> library) {
    library.accept("gethook", args -> Hook.describe(StackQuery.threadOf(vm, args)));
    library.accept(
        "sethook",
        args -> {
          int at = args.isthread(1) ? 2 : 1;
          Hook.set(
              StackQuery.threadOf(vm, args),
              args.isnil(at)
                  ? null
                  : new Hook(
                      Args.function(args, at),
                      Args.string(args, at + 1).tojstring(),
                      Args.integer(args, at + 2, 0)));
          return NONE;
        });
  }

  private static Varargs setMetatable(VmState vm, Varargs args) {
    LuaValue value = args.arg1();
    Args.check(args.isnil(2) || args.istable(2), 2, "nil or table expected");
    if (value instanceof LuaTable table) {
      vm.beforeWrite(table);
    }
    if (value.istable() || value.type() == LuaValue.TUSERDATA) {
      value.setmetatable(args.isnil(2) ? null : args.arg(2));
    } else {
      vm.setTypeMetatable(value.type(), args.arg(2));
    }
    return value;
  }

  /** Whether the arguments from {@code at} on are a function and the number of an upvalue of it. */
  private static boolean hasUpvalue(Varargs args, int at) {
    int number = Args.integer(args, at + 1);
    return Args.function(args, at) instanceof LuaClosure closure
        && number >= 1
        && number <= closure.upValues.length;
  }

  private static UpValue upvalue(Varargs args, int at) {
    Args.check(hasUpvalue(args, at), at + 1, "invalid upvalue index");
    return args.checkclosure(at).upValues[Args.integer(args, at + 1) - 1];
  }

  private static LuaString upvalueName(Varargs args) {
    return Objects.requireNonNullElse(
        args.checkclosure(1).p.upvalues[Args.integer(args, 2) - 1].name, LuaValue.EMPTYSTRING);
  }

  private static Varargs setUpvalue(Varargs args) {
    LuaValue value = Args.any(args, 3);
    if (!hasUpvalue(args, 1)) {
      return NONE;
    }
    upvalue(args, 1).setValue(value);
    return upvalueName(args);
  }

  private static Varargs joinUpvalues(VmState vm, Varargs args) {
    Args.check(hasUpvalue(args, 1), 2, "invalid upvalue index");
    vm.finishMoment(); // A moment has copies of what locals hold, but not of who shares them.
    args.checkclosure(1).upValues[Args.integer(args, 2) - 1] = upvalue(args, 3);
    return NONE;
  }
}
