package org.luaj.vm2;

import static org.luaj.vm2.LuaValue.NIL;

import org.jspecify.annotations.NullMarked;

/**
 * Reads and writes {@code target[key]}, metamethods included. Subclasses of {@link LuaTable}, and
 * userdata, are asked through their own methods.
 *
 * <p>Not part of LuaJ's API, nor of Keepsake's.
 */
@NullMarked
public final class Indexing {
  private static final int MAX_CHAIN = 100;

  private Indexing() {}

  /** Whether the value is a table whose methods no subclass overrides. */
  static boolean isPlain(LuaValue value) {
    return value.getClass() == LuaTable.class || value.getClass() == Globals.class;
  }

  static LuaValue get(FunctionCode code, int pc, LuaValue target, LuaValue key) {
    if (isPlain(target)) {
      LuaTable table = (LuaTable) target;
      LuaValue value = null;
      if (key instanceof LuaInteger integer) {
        value = integer.v > 0 && integer.v <= table.length ? table.array[integer.v - 1] : null;
      } else {
        int at = code.hints[pc];
        LuaValue[] keys = table.layout.keys;
        value = at < keys.length && keys[at] == key ? table.values[at] : null;
      }
      if (value != null && !(value instanceof WeakSlot)) {
        return value;
      }
    }
    return lookUp(code, pc, target, key);
  }

  private static LuaValue lookUp(FunctionCode code, int pc, LuaValue start, LuaValue key) {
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
        LuaValue own =
            key instanceof LuaString name ? field(code, pc, table, name) : table.rawget(key);
        if (own != NIL) {
          return own;
        }
        if (watcher == null && table.extras != null && !(key instanceof LuaInteger)) {
          watcher = table.extras.watcher;
        }
        handler = table.metatable == null ? NIL : table.metatable.rawget(LuaValue.INDEX);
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

  private static LuaValue field(FunctionCode code, int pc, LuaTable table, LuaString key) {
    int at = position(code, pc, table.layout, key);
    return at < 0 ? NIL : table.valueAt(LuaTable.FIRST_FIELD + at);
  }

  /** Finds a key, and prepares the instruction to find it at once the next time. */
  private static int position(FunctionCode code, int pc, TableLayout layout, LuaString key) {
    int at = code.hints[pc];
    if (at < layout.keys.length && layout.keys[at] == key) {
      return at;
    }
    at = layout.find(key);
    if (at >= 0) {
      code.hints[pc] = at;
      if (layout.keys[at] != key && code.hasConstantKey(pc)) {
        layout.keys[at] = key; // An equal string, so no reader on any thread can tell.
      }
    }
    return at;
  }

  static void set(FunctionCode code, int pc, LuaValue target, LuaValue key, LuaValue value) {
    if (isPlain(target) && value != NIL) {
      LuaTable table = (LuaTable) target;
      if (key instanceof LuaInteger integer) {
        if (table.metatable == null) {
          table.rawset(integer.v, value);
          return;
        }
      } else if (!table.isGuarded()) {
        int at = code.hints[pc];
        LuaValue[] keys = table.layout.keys;
        if (at < keys.length && keys[at] == key && table.values[at] != null) {
          table.values[at] = table.noted(value);
          return;
        } else if (table.metatable == null
            && table.extras == null
            && TableFields.growAlike(table, key, value)) {
          return;
        }
      }
    }
    assign(code, pc, target, key, value);
  }

  private static void assign(
      FunctionCode code, int pc, LuaValue start, LuaValue key, LuaValue value) {
    LuaValue target = start;
    for (int hops = 0; hops < MAX_CHAIN; hops++) {
      LuaValue handler;
      if (isPlain(target)) {
        LuaTable table = (LuaTable) target;
        boolean absent =
            (key instanceof LuaString name ? field(code, pc, table, name) : table.rawget(key))
                == NIL;
        if (absent
            && table.extras != null
            && table.extras.outer != null
            && table.extras.sharedKeys != null
            && table.extras.sharedKeys.rawget(key) != NIL) {
          set(code, pc, table.extras.outer, key, value);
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
