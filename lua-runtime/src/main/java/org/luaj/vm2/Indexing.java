package org.luaj.vm2;

import static org.luaj.vm2.LuaValue.NIL;

import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes {@code target[key]}, metamethods included. Subclasses of {@link LuaTable}, and
 * userdata, are asked through their own methods.
 */
@NullMarked
final class Indexing {
  private static final int MAX_CHAIN = 100;

  private Indexing() {}

  /** Whether the value is a table whose methods no subclass overrides. */
  static boolean isPlain(LuaValue value) {
    return value.getClass() == LuaTable.class || value.getClass() == Globals.class;
  }

  /** Reads an item, or a field that is where the instruction last found it. Else gives null. */
  static @Nullable LuaValue getKnown(Instruction op, LuaValue target, LuaValue key) {
    if (!isPlain(target)) {
      return null;
    }
    LuaTable table = (LuaTable) target;
    if ((table.flags & LuaTable.WEAK) != 0) {
      return null;
    } else if (key instanceof LuaInteger integer) {
      return integer.v > 0 && integer.v <= table.length ? table.array[integer.v - 1] : null;
    }
    int at = op.hint;
    LuaValue[] keys = table.layout.keys;
    return at < keys.length && keys[at] == key ? table.values[at] : null;
  }

  /**
   * As {@link #getKnown}, but looks in the metatable's {@code __index} if the table surely lacks
   * the key.
   */
  static @Nullable LuaValue getMethod(Instruction op, LuaValue target, LuaValue key) {
    LuaValue holder = target;
    if (target.getClass() == LuaTable.class && key instanceof LuaString name) {
      LuaTable table = (LuaTable) target;
      if (table.extras == null
          && table.metatable != null
          && table.metatable.getClass() == LuaTable.class
          && table.layout.lacks(name)) {
        holder = ((LuaTable) table.metatable).indexHandler();
      }
    }
    return getKnown(op, holder, key);
  }

  /**
   * Replaces an item or a field, or adds a field by {@link TableFields#growAlike}. Else returns
   * false.
   */
  private static boolean setUsual(
      VmState vm, Instruction op, LuaValue target, LuaValue key, LuaValue value) {
    if (!isPlain(target) || value == NIL || (((LuaTable) target).flags & LuaTable.GUARDED) != 0) {
      return false;
    }
    LuaTable table = (LuaTable) target;
    @Nullable LuaValue[] storage;
    int at;
    if (key instanceof LuaInteger integer) {
      storage = table.array;
      at = integer.v - 1;
      if (at < 0 || at >= table.length || storage[at] == null) {
        return false;
      }
    } else {
      storage = table.values;
      at = op.hint;
      LuaValue[] keys = table.layout.keys;
      if (at >= keys.length || keys[at] != key || storage[at] == null) {
        if (table.extras != null || !(key instanceof LuaString name)) {
          return false;
        } else if (table.metatable == null
            && !table.isGuarded()
            && TableFields.growAlike(table, key, value)) {
          return true;
        }
        at = position(op, table.layout, name);
        if (at < 0 || storage[at] == null) {
          return false;
        }
      }
    }
    if (table.moment != Moment.latest) {
      vm.beforeWrite(table);
      if (table.isGuarded()) {
        return false;
      }
    }
    storage[at] = table.noted(value);
    return true;
  }

  static LuaValue get(FunctionCode code, Instruction op, LuaValue start, LuaValue key) {
    LuaValue target = start;
    Tables.Watcher watcher = null;
    LuaValue value = null;
    for (int hops = 0; value == null; hops++) {
      if (hops == MAX_CHAIN) {
        throw new LuaError("loop in gettable");
      }
      LuaValue handler;
      if (isPlain(target)) {
        LuaTable table = (LuaTable) target;
        LuaValue own = key instanceof LuaString name ? field(op, table, name) : table.rawget(key);
        if (own != NIL) {
          return own;
        }
        if (watcher == null && table.extras != null && !(key instanceof LuaInteger)) {
          watcher = table.extras.watcher;
        }
        handler = table.metatable == null ? NIL : indexHandler(table.metatable);
        LuaTable outer = table.extras == null ? null : table.extras.outer;
        if (outer != null && (handler == NIL || outer.rawget(key) != NIL)) {
          handler = outer;
        }
      } else if (answersItself(target)) {
        value = Frame.plain(target.get(key));
        VmState.MemberCheck check =
            CompiledFunction.strangerOf(code.prototype) == null
                ? code.vm.memberCheck
                : code.vm.strangerCheck;
        if (check != null && !CompiledFunction.isHosts(code.prototype)) {
          check.check(target, key, value);
        }
        break;
      } else {
        handler = handler(code.vm, target, LuaValue.INDEX);
      }
      if (handler == NIL) {
        value = NIL;
      } else if (handler instanceof LuaFunction) {
        value = code.vm.callHandler(handler, target, key, 0);
      }
      target = handler;
    }
    if (watcher != null && value == NIL) {
      watcher.missed(key, false);
    }
    return value;
  }

  private static LuaValue indexHandler(LuaValue metatable) {
    if (metatable.getClass() != LuaTable.class) {
      return metatable.rawget(LuaValue.INDEX);
    }
    LuaTable table = (LuaTable) metatable;
    int at = table.layout.find(LuaValue.INDEX);
    if (at < 0) {
      return NIL;
    }
    table.layout.indexHint = at;
    table.layout.keys[at] = LuaValue.INDEX;
    return table.valueAt(LuaTable.FIRST_FIELD + at);
  }

  private static LuaValue field(Instruction op, LuaTable table, LuaString key) {
    int at = position(op, table.layout, key);
    return at < 0 ? NIL : table.valueAt(LuaTable.FIRST_FIELD + at);
  }

  /** Finds a key, and prepares the instruction to find it at once the next time. */
  private static int position(Instruction op, TableLayout layout, LuaString key) {
    int at = op.hint;
    if (at < layout.keys.length && layout.keys[at] == key) {
      return at;
    }
    at = layout.find(key);
    if (at >= 0) {
      op.hint = at;
      if (layout.keys[at] != key && op.hasConstantKey()) {
        layout.keys[at] = key; // An equal string, so no reader on any thread can tell.
      }
    }
    return at;
  }

  static void set(
      FunctionCode code, Instruction op, LuaValue target, LuaValue key, LuaValue value) {
    if (isPlain(target)
        && ((LuaTable) target).metatable == null
        && ((LuaTable) target).moment == Moment.latest
        && value != NIL
        && key instanceof LuaInteger integer) {
      target.rawset(integer.v, value);
    } else if (!setUsual(code.vm, op, target, key, value)) {
      assign(code, op, target, key, value);
    }
  }

  private static void assign(
      FunctionCode code, Instruction op, LuaValue start, LuaValue key, LuaValue value) {
    LuaValue target = start;
    for (int hops = 0; hops < MAX_CHAIN; hops++) {
      LuaValue handler;
      if (isPlain(target)) {
        LuaTable table = (LuaTable) target;
        boolean absent =
            (key instanceof LuaString name ? field(op, table, name) : table.rawget(key)) == NIL;
        if (absent
            && table.extras != null
            && table.extras.outer != null
            && table.extras.sharedKeys != null
            && table.extras.sharedKeys.rawget(key) != NIL) {
          set(code, op, table.extras.outer, key, value);
          return;
        }
        Tables.Watcher watcher =
            table.extras == null || key instanceof LuaInteger ? null : table.extras.watcher;
        if (watcher != null && !absent) {
          watcher.replacing(key);
        } else if (watcher != null && value != NIL) {
          watcher.missed(key, true);
        }
        handler =
            absent && table.metatable != null ? table.metatable.rawget(LuaValue.NEWINDEX) : NIL;
        if (handler == NIL) {
          code.vm.beforeWrite(table);
          table.rawset(key, value);
          return;
        }
      } else if (answersItself(target)) {
        target.set(key, value);
        return;
      } else {
        handler = handler(code.vm, target, LuaValue.NEWINDEX);
      }
      if (handler instanceof LuaFunction) {
        code.vm.callSetter(handler, target, key, value);
        return;
      }
      target = handler;
    }
    throw new LuaError("loop in settable");
  }

  private static boolean answersItself(LuaValue target) {
    return Tables.isReference(target)
        && !(target.getClass() == LuaUserdata.class && target.getmetatable() != null)
        && !(target instanceof LuaFunction || target instanceof LuaThread);
  }

  private static LuaValue handler(VmState vm, LuaValue target, LuaString event) {
    LuaValue handler = vm.metamethod(target, event);
    if (handler.isnil()) {
      throw TypeErrors.attempt(vm, "index", target);
    }
    return handler;
  }
}
