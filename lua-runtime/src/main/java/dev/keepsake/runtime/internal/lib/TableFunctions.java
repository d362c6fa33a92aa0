package dev.keepsake.runtime.internal.lib;

import static org.luaj.vm2.LuaValue.NIL;
import static org.luaj.vm2.LuaValue.NONE;

import org.luaj.vm2.Args;
import org.luaj.vm2.Lists;
import org.luaj.vm2.LuaError;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.NumberText;
import org.luaj.vm2.Operators;
import org.luaj.vm2.StoreReports;
import org.luaj.vm2.Varargs;
import org.luaj.vm2.VmState;

/** The {@code table} table. */
final class TableFunctions {
  private TableFunctions() {}

  static void install(VmState vm) {
    Library library = Library.named(vm.globals(), "table");
    library.replace("concat", TableFunctions::concat);
    library.replace("insert", args -> insert(vm, args));
    library.replace("pack", LuaTable::new);
    library.replace("remove", args -> remove(vm, args));
    library.replace("sort", args -> sort(vm, args));
    library.replace(
        "unpack", args -> Args.table(args, 1).unpack(Args.integer(args, 2, 1), last(args, 3)));
  }

  private static int length(LuaTable table) {
    if (NumberText.toNumber(table.len()) instanceof LuaNumber length) {
      return length.toint();
    }
    throw new LuaError("object length is not a number");
  }

  private static int last(Varargs args, int at) {
    return args.isnil(at) ? length(Args.table(args, 1)) : Args.integer(args, at);
  }

  private static Varargs concat(Varargs args) {
    LuaString separator = args.isnil(2) ? LuaValue.EMPTYSTRING : Args.string(args, 2);
    return Args.table(args, 1).concat(separator, Args.integer(args, 3, 1), last(args, 4));
  }

  private static Varargs insert(VmState vm, Varargs args) {
    LuaTable table = Args.table(args, 1);
    int end = length(table);
    int count = args.narg();
    if (count != 2 && count != 3) {
      throw new LuaError("wrong number of arguments to 'insert'");
    }
    int at = count == 2 ? end + 1 : Args.integer(args, 2);
    Args.check(count == 2 || (at >= 1 && at <= end + 1), 2, "position out of bounds");
    vm.beforeWrite(table);
    Lists.insert(table, at, end, args.arg(count));
    StoreReports.ofArgument(vm, table, LuaValue.valueOf(at), args.arg(count), count);
    return NONE;
  }

  private static Varargs remove(VmState vm, Varargs args) {
    LuaTable table = Args.table(args, 1);
    int end = length(table);
    int at = Args.integer(args, 2, end);
    Args.check(at == end || (at >= 1 && at <= end + 1), 1, "position out of bounds");
    vm.beforeWrite(table);
    return Lists.remove(table, at, end);
  }

  private static Varargs sort(VmState vm, Varargs args) {
    LuaTable table = Args.table(args, 1);
    LuaValue less = args.isnil(2) ? NIL : Args.function(args, 2);
    vm.beforeWrite(table);
    Lists.sort(
        table,
        length(table),
        (a, b) -> less.isnil() ? Operators.less(vm, a, b) : less.call(a, b).toboolean());
    return NONE;
  }
}
