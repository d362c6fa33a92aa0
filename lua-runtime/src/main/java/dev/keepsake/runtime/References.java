package dev.keepsake.runtime;

import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.CoroutineImage;
import org.luaj.vm2.Coroutines;
import org.luaj.vm2.LuaClosure;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaThread;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.Tables;
import org.luaj.vm2.UpValue;
import org.luaj.vm2.Varargs;
import org.luaj.vm2.VariableName;

/**
 * What a value refers to. Every walk over live values goes through here, so a new kind of value
 * that holds others is added in this one place. Nothing here calls a metamethod.
 */
public final class References {
  /** How a value holds another. */
  public enum Kind {
    KEY,
    VALUE,
    METATABLE,
    /** A local variable that a function keeps, or a value in a coroutine's calls. */
    LOCAL
  }

  /** Hears of each table, function, userdata and coroutine that a value holds. */
  public interface Visitor {
    /**
     * Hears of one.
     *
     * @param key the entry's key, the local's name, or nil for a metatable
     * @param field the entry's place among those outside the sequence, from 1, or else 0
     */
    void visit(Kind kind, LuaValue key, int field, LuaValue target);
  }

  private References() {}

  /** Visits what a value held at a moment. */
  public static void forEach(LuaValue holder, Moment moment, Visitor visitor) {
    forEach(holder, moment, local -> true, visitor);
  }

  /** Visits what a value held at a moment, but only the {@code followed} locals of functions. */
  public static void forEach(
      LuaValue holder, Moment moment, Predicate<UpValue> followed, Visitor visitor) {
    if (holder instanceof LuaTable table) {
      forEach(moment.look(table), visitor);
    } else if (holder instanceof LuaThread thread && !thread.isMainThread()) {
      forEach(moment.look(thread), moment, followed, visitor);
    } else if (holder instanceof LuaClosure) {
      forEachLocal(
          holder,
          (name, local) ->
              tell(visitor, Kind.LOCAL, name, 0, followed.test(local) ? moment.get(local) : null));
    } else {
      tell(visitor, Kind.LOCAL, LuaValue.valueOf("coroutine"), 0, Coroutines.inside(holder));
    }
  }

  /** The function of a call is no value that can be replaced, so only what it keeps is visited. */
  private static void forEach(
      CoroutineImage coroutine, Moment moment, Predicate<UpValue> followed, Visitor visitor) {
    LuaValue pending = LuaValue.valueOf("(pending)");
    Consumer<Varargs> list =
        values ->
            IntStream.rangeClosed(1, values.narg())
                .forEach(i -> tell(visitor, Kind.LOCAL, pending, 0, values.arg(i)));
    list.accept(LuaValue.varargsOf(coroutine.body(), coroutine.given()));
    for (CoroutineImage.Call call : coroutine.calls()) {
      if (call instanceof CoroutineImage.Waiting waiting) {
        for (int i = 0; i < waiting.registers().length; i++) {
          UpValue local = waiting.captured().get(i);
          LuaValue value = local == null ? waiting.registers()[i] : moment.get(local);
          if (Tables.isReference(value)) {
            visitor.visit(
                Kind.LOCAL,
                Objects.requireNonNullElse(
                    VariableName.local(waiting.function().p, waiting.pc(), i), pending),
                0,
                value);
          }
        }
        list.accept(waiting.extras());
        forEach(waiting.function(), moment, followed, visitor);
      } else {
        list.accept(((CoroutineImage.Protected) call).handler());
      }
    }
  }

  /** Visits the entries in {@code pairs} order, and then the metatable. */
  public static void forEach(TableImage table, Visitor visitor) {
    if (table.mayHoldReferences()) {
      int[] fields = {0};
      table.forEach(
          (key, value) -> {
            boolean item = key.isinttype() && key.toint() >= 1 && key.toint() <= table.length();
            int field = item ? 0 : ++fields[0];
            tell(visitor, Kind.KEY, key, field, key);
            tell(visitor, Kind.VALUE, key, field, value);
          });
    }
    tell(visitor, Kind.METATABLE, LuaValue.NIL, 0, table.metatable());
  }

  private static void tell(
      Visitor visitor, Kind kind, LuaValue key, int field, @Nullable LuaValue target) {
    if (target != null && Tables.isReference(target)) {
      visitor.visit(kind, key, field, target);
    }
  }

  /** Visits the locals that a Lua function keeps, with their names. Other values have none. */
  public static void forEachLocal(LuaValue holder, BiConsumer<LuaString, UpValue> visitor) {
    if (holder instanceof LuaClosure closure) {
      for (int i = 0; i < closure.upValues.length; i++) {
        if (closure.upValues[i] != null) {
          visitor.accept(
              Objects.requireNonNullElse(closure.p.upvalues[i].name, LuaValue.EMPTYSTRING),
              closure.upValues[i]);
        }
      }
    }
  }

  /** Replaces each reference that a value holds. A table keeps its order and its length. */
  public static void replace(LuaValue holder, UnaryOperator<LuaValue> replacement) {
    forEachLocal(
        holder,
        (name, local) -> {
          LuaValue replaced = replaced(local.getValue(), replacement);
          if (replaced != local.getValue()) {
            local.setValue(replaced);
          }
        });
    if (holder instanceof LuaTable table) {
      if (Tables.mayHoldReferences(table)) {
        replaceEntries(table, replacement);
      }
      LuaValue metatable = table.getmetatable();
      if (metatable != null && replacement.apply(metatable) != metatable) {
        table.setmetatable(replacement.apply(metatable));
      }
    }
  }

  private static void replaceEntries(LuaTable table, UnaryOperator<LuaValue> replacement) {
    boolean[] rekey = {false};
    Tables.forEach(
        table,
        (key, value) -> {
          rekey[0] |= replaced(key, replacement) != key;
          LuaValue replaced = replaced(value, replacement);
          if (replaced != value) {
            table.rawset(key, replaced);
          }
        });
    if (rekey[0]) {
      TableImage before = TableImage.pin(table);
      LuaValue[] keys = before.liveKeys();
      for (LuaValue key : keys) {
        table.rawset(key, LuaValue.NIL);
      }
      for (LuaValue key : keys) {
        table.rawset(replaced(key, replacement), before.get(key));
      }
    }
  }

  private static LuaValue replaced(LuaValue value, UnaryOperator<LuaValue> replacement) {
    return Tables.isReference(value) ? replacement.apply(value) : value;
  }
}
