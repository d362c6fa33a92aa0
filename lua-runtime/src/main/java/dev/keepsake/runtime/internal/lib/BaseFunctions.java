package dev.keepsake.runtime.internal.lib;

import static org.luaj.vm2.LuaValue.NIL;
import static org.luaj.vm2.LuaValue.NONE;
import static org.luaj.vm2.LuaValue.TRUE;
import static org.luaj.vm2.LuaValue.varargsOf;

import java.util.Arrays;
import java.util.List;
import org.luaj.vm2.Args;
import org.luaj.vm2.ArgumentError;
import org.luaj.vm2.Builtin;
import org.luaj.vm2.Globals;
import org.luaj.vm2.Iteration;
import org.luaj.vm2.LuaError;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaThread;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.NumberText;
import org.luaj.vm2.Operators;
import org.luaj.vm2.Places;
import org.luaj.vm2.ProtectedCall;
import org.luaj.vm2.StackLevel;
import org.luaj.vm2.StoreReports;
import org.luaj.vm2.Varargs;
import org.luaj.vm2.VmState;

/** The global functions, but for those that load code. */
final class BaseFunctions {
  private static final LuaString PAIRS = LuaValue.valueOf("__pairs");
  private static final LuaString IPAIRS = LuaValue.valueOf("__ipairs");
  private static final LuaString TOSTRING = LuaValue.valueOf("tostring");
  private static final List<LuaString> TYPE_NAMES =
      Arrays.stream(LuaValue.TYPE_NAMES).map(LuaValue::valueOf).toList();

  private final VmState vm;
  private boolean collecting = true;

  private BaseFunctions(VmState vm) {
    this.vm = vm;
  }

  static void install(VmState vm) {
    BaseFunctions base = new BaseFunctions(vm);
    Library library = new Library(vm.globals());
    library.replace("next", Iteration.NEXT);
    LuaValue next =
        vm.globals().rawget("next") instanceof Builtin ours
            ? ours
            : new Builtin("next", Iteration.NEXT);
    LuaValue nextItem = new Builtin("ipairs", Iteration.NEXT_ITEM);
    library.replace("pairs", args -> base.iterate(args, PAIRS, next, NIL));
    library.replace("ipairs", args -> base.iterate(args, IPAIRS, nextItem, LuaValue.ZERO));
    library.replace("assert", BaseFunctions::check);
    library.replace("collectgarbage", base::collectGarbage);
    library.replace("error", base::error);
    library.replace("getmetatable", base::getMetatable);
    library.replace("setmetatable", base::setMetatable);
    library.replace("pcall", new ProtectedCall(vm, false));
    library.replace("xpcall", new ProtectedCall(vm, true));
    library.replace("print", base::print);
    library.replace(
        "rawequal",
        args -> LuaValue.valueOf(Operators.rawEqual(Args.any(args, 1), Args.any(args, 2))));
    library.replace("rawget", args -> Args.table(args, 1).rawget(Args.any(args, 2)));
    library.replace("rawlen", BaseFunctions::rawLength);
    library.replace("rawset", base::rawSet);
    library.replace("select", BaseFunctions::select);
    library.replace("tonumber", BaseFunctions::toNumber);
    library.replace("tostring", args -> toText(vm, Args.any(args, 1)));
    library.replace("type", args -> typeName(Args.any(args, 1)), (value, none) -> typeName(value));
  }

  private Varargs iterate(Varargs args, LuaString event, LuaValue iterator, LuaValue start) {
    LuaValue handler = vm.metamethod(args.arg1(), event);
    if (handler.isnil()) {
      return varargsOf(iterator, Args.table(args, 1), start);
    }
    Varargs results = handler.invoke(args.arg1());
    return varargsOf(results.arg1(), results.arg(2), results.arg(3));
  }

  private static Varargs check(Varargs args) {
    if (args.arg1().toboolean()) {
      return args;
    }
    throw args.isnil(2) || args.isstring(2)
        ? new LuaError(Args.text(args, 2, "assertion failed!"))
        : new LuaError(args.arg(2));
  }

  private Varargs collectGarbage(Varargs args) {
    String option = Args.text(args, 1, "collect");
    switch (option) {
      case "collect" -> vm.collectGarbage();
      case "step" -> {
        return TRUE; // Games step once a frame, and the JVM needs no help with that.
      }
      case "count" -> {
        long used = Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
        return varargsOf(
            LuaValue.valueOf((double) used / 1024), LuaValue.valueOf((int) (used % 1024)));
      }
      case "isrunning" -> {
        return LuaValue.valueOf(collecting);
      }
      case "stop", "restart" -> collecting = option.equals("restart");
      case "setpause", "setstepmul", "setmajorinc" -> {
        return LuaValue.valueOf(200);
      }
      case "generational", "incremental" -> {}
      default -> throw new ArgumentError(1, "invalid option '" + option + "'");
    }
    return LuaValue.ZERO;
  }

  private Varargs error(Varargs args) {
    int level = Args.integer(args, 2, 1);
    if (!args.isstring(1) || level <= 0) {
      throw new LuaError(args.arg1());
    }
    List<StackLevel> levels = vm.stack().levels(level + 1L);
    // If another Java function called this one, as in pcall(error), the stack shows only that.
    boolean direct = !levels.isEmpty() && Builtin.isNamed(levels.get(0).function(), "error");
    int at = direct ? level : level - 1;
    String place = at < levels.size() ? levels.get(at).place() : "";
    throw new LuaError(LuaValue.valueOf(place.isEmpty() ? "" : place + ": ").concat(args.arg1()));
  }

  private Varargs getMetatable(Varargs args) {
    LuaValue metatable = vm.metatableOf(Args.any(args, 1));
    return metatable == null ? NIL : metatable.rawget(LuaValue.METATABLE).optvalue(metatable);
  }

  private Varargs setMetatable(Varargs args) {
    LuaTable table = Args.table(args, 1);
    Args.check(args.istable(2) || (args.isnil(2) && args.narg() >= 2), 2, "nil or table expected");
    if (!vm.metamethod(table, LuaValue.METATABLE).isnil()) {
      throw new LuaError("cannot change a protected metatable");
    }
    vm.beforeWrite(table);
    return table.setmetatable(args.isnil(2) ? null : args.arg(2));
  }

  private Varargs print(Varargs args) {
    LuaValue convert = vm.globals().rawget(TOSTRING);
    Bytes line = new Bytes();
    for (int i = 1; i <= args.narg(); i++) {
      LuaValue converted = convert.isnil() ? toText(vm, args.arg(i)) : convert.call(args.arg(i));
      if (!converted.isstring()) {
        throw new LuaError("'tostring' must return a string to 'print'");
      }
      line.add(i > 1 ? "\t" : "").add(converted.strvalue());
    }
    byte[] bytes = line.add('\n').toByteArray();
    vm.globals().STDOUT.write(bytes, 0, bytes.length);
    return NONE;
  }

  private static Varargs rawLength(Varargs args) {
    Args.check(args.istable(1) || args.arg1() instanceof LuaString, 1, "table or string expected");
    return LuaValue.valueOf(args.arg1().rawlen());
  }

  private Varargs rawSet(Varargs args) {
    LuaTable table = Args.table(args, 1);
    vm.beforeWrite(table);
    table.rawset(Args.any(args, 2), Args.any(args, 3));
    StoreReports.ofArgument(vm, table, args.arg(2), args.arg(3), 3);
    return table;
  }

  private static Varargs select(Varargs args) {
    int count = args.narg() - 1;
    if (args.arg1() instanceof LuaString text && text.m_length > 0 && text.luaByte(0) == '#') {
      return LuaValue.valueOf(count);
    }
    int index = Args.integer(args, 1);
    int first = index < 0 ? count + 1 + index : index;
    Args.check(first >= 1, 1, "index out of range");
    return first > count ? NONE : args.subargs(first + 1);
  }

  private static Varargs toNumber(Varargs args) {
    if (args.isnil(2)) {
      return NumberText.toNumber(Args.any(args, 1));
    }
    LuaString text = Args.string(args, 1);
    int base = Args.integer(args, 2);
    Args.check(base >= 2 && base <= 36, 2, "base out of range");
    return text.tonumber(base);
  }

  static LuaValue toText(VmState vm, LuaValue value) {
    LuaValue handler = vm.metamethod(value, LuaValue.TOSTRING);
    if (!handler.isnil()) {
      LuaValue text = handler.call(value);
      return text instanceof LuaNumber ? text.strvalue() : text;
    } else if (value.isstring()) {
      return value.strvalue();
    } else if (value.getClass() == LuaTable.class
        || value instanceof Globals
        || value instanceof LuaThread) {
      return LuaValue.valueOf(value.typename() + ": " + Places.address(value));
    }
    return LuaValue.valueOf(value.tojstring());
  }

  private static LuaValue typeName(LuaValue value) {
    int type = value.type();
    return type >= 0 && type < LuaValue.TVALUE && type != LuaValue.TUSERDATA
        ? TYPE_NAMES.get(type)
        : LuaValue.valueOf(value.typename());
  }
}
